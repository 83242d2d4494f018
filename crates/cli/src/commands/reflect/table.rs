//! Reflection as tables.

use spirula::reflection::{EntryPoint, Member, Reflection, Structure, Variable};

use crate::terminal::printable;

pub fn tables(reflection: &Reflection) -> String {
    let mut text = String::new();
    for (title, names) in
        [("Capabilities", &reflection.capabilities), ("Extensions", &reflection.extensions)]
    {
        if !names.is_empty() {
            text += &format!("{title}: {}\n", printable(&names.join(", ")));
        }
    }
    text.extend(reflection.entry_points.iter().map(entry_point));
    text += &resources(reflection);
    text.extend(reflection.structures.iter().map(structure));
    text
}

fn entry_point(entry_point: &EntryPoint) -> String {
    let size =
        entry_point.workgroup_size.map(|[x, y, z]| format!(", workgroup size ({x}, {y}, {z})"));
    let title = format!("Entry point {}: {}{}", entry_point.name, entry_point.stage, cell(size));
    let row = |direction: &str, it: &Variable| {
        let component = it.component.map(|component| format!(", component {component}"));
        let location = it.built_in.clone().unwrap_or(cell(it.location) + &cell(component));
        [direction.to_owned(), location, it.ty.to_string(), it.name.clone()]
    };
    let inputs = entry_point.inputs.iter().map(|it| row("in", it));
    let rows = inputs.chain(entry_point.outputs.iter().map(|it| row("out", it)));
    match table(&title, ["", "location", "type", "name"], rows) {
        empty if empty.is_empty() => format!("\n{}\n", printable(&title)),
        table => table,
    }
}

fn resources(reflection: &Reflection) -> String {
    let users = |positions: &[usize]| {
        let names = positions.iter().map(|&at| reflection.entry_points[at].name.as_str());
        names.collect::<Vec<_>>().join(", ")
    };
    let bindings = reflection.bindings.iter().map(|it| {
        let access = ["none", "read", "write", "read, write"]
            [usize::from(it.readable) + 2 * usize::from(it.writable)];
        let descriptor = it.descriptor_type.to_string();
        let (set, binding) = (it.set.to_string(), it.binding.to_string());
        [
            set,
            binding,
            descriptor,
            access.to_owned(),
            it.ty.to_string(),
            it.name.clone(),
            users(&it.entry_points),
        ]
    });
    let push_constants = reflection.push_constants.iter().map(|it| {
        [
            it.offset.to_string(),
            cell(it.size),
            it.ty.to_string(),
            it.name.clone(),
            users(&it.entry_points),
        ]
    });
    let constants = (reflection.specialization_constants.iter())
        .map(|it| [it.id.to_string(), it.type_name.clone(), it.name.clone(), it.default.clone()]);
    [
        table(
            "Bindings",
            ["set", "binding", "descriptor", "access", "type", "name", "used by"],
            bindings,
        ),
        table("Push constants", ["offset", "size", "type", "name", "used by"], push_constants),
        table("Specialization constants", ["id", "type", "name", "default"], constants),
    ]
    .concat()
}

fn structure(structure: &Structure) -> String {
    let size = structure.size.map(|size| format!(": {size} bytes"));
    let row = |it: &Member| {
        let strides = it.ty.dimensions.iter().filter_map(|dimension| dimension.stride);
        let strides: Vec<_> = strides.map(|stride| stride.to_string()).collect();
        let order = if it.row_major { " by row" } else { "" };
        let matrix = cell(it.matrix_stride.map(|stride| format!("{stride}{order}")));
        let location = it.built_in.clone().unwrap_or(cell(it.location));
        [
            cell(it.offset),
            cell(it.size),
            location,
            it.ty.to_string(),
            it.name.clone(),
            strides.join(", "),
            matrix,
        ]
    };
    let headings = ["offset", "size", "location", "type", "name", "array stride", "matrix stride"];
    table(
        &format!("Structure {}{}", structure.name, cell(size)),
        headings,
        structure.members.iter().map(row),
    )
}

fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// A table without its empty columns, or nothing if it has no rows.
fn table<const N: usize>(
    title: &str,
    headings: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> String {
    /// One long name must not widen every row.
    const WIDEST: usize = 60;
    let rows: Vec<_> = rows.map(|row| row.map(|cell| printable(&cell).into_owned())).collect();
    if rows.is_empty() {
        return String::new();
    }
    let widths: [usize; N] = std::array::from_fn(|column| {
        let widest = rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        if widest == 0 { 0 } else { widest.clamp(headings[column].len(), WIDEST) }
    });
    let mut text = format!("\n{}\n", printable(title));
    for row in std::iter::once(headings.map(str::to_owned)).chain(rows) {
        let cells = row.iter().zip(widths).filter(|&(_, width)| width > 0);
        text +=
            cells.map(|(cell, width)| format!("  {cell:width$}")).collect::<String>().trim_end();
        text.push('\n');
    }
    text
}
