//! The order in which structured control flow is laid out.

/// The nodes that node 0 reaches, each after those that dominate it. `edges` gives a node's
/// targets in the order that they should come: branch targets, continue target, merge block.
pub fn layout_order(count: usize, mut edges: impl FnMut(usize) -> Vec<usize>) -> Vec<usize> {
    let mut order = Vec::with_capacity(count);
    if count == 0 {
        return order;
    }
    let mut is_seen = vec![false; count];
    is_seen[0] = true;
    let mut path = vec![(0, edges(0))];
    // Reverse postorder: what is visited first is finished first, and so comes last.
    while let Some((node, targets)) = path.last_mut() {
        match targets.pop() {
            Some(target) if is_seen[target] => {}
            Some(target) => {
                is_seen[target] = true;
                path.push((target, edges(target)));
            }
            None => {
                order.push(*node);
                path.pop();
            }
        }
    }
    order.reverse();
    order
}
