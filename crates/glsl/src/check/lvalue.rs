//! What may be written, and what may be read.

use spirula_base::Severity;
use spirula_glsl_pp::Position;

use super::Checker;
use crate::language::Stage;
use crate::tree::{NodeId, NodeKind};
use crate::types::{Flags, LayoutFlags, Qualifiers, Storage, Type, TypeId};
use crate::{Audience, Message, rules};

impl Checker<'_> {
    /// Reports unless `target` may be written, and says whether it may.
    pub fn check_writable(&mut self, position: Position, token: &str, target: NodeId) -> bool {
        let Some(reason) = self.write_obstacle(target) else { return true };
        let root = self.tree.root_variable(target).map(|variable| self[variable]);
        let subject =
            self.path_name(target).map_or("this expression".into(), |it| format!("`{it}`"));
        let caret = self[target].position;
        self.error(
            rules::NOT_WRITABLE,
            position,
            token,
            format!("cannot write to {subject}: {reason}"),
        )
        .caret(caret)
        .related(root.map_or(Position::NONE, |root| root.position), "declared here");
        false
    }

    /// The variable that `node` is a part of, or else the member of a nameless block.
    pub(super) fn path_name(&self, node: NodeId) -> Option<&str> {
        let names = self.tree.access_path(node).filter_map(|step| match self[step].kind {
            NodeKind::Variable(variable) => Some(&self[self[variable].name]),
            NodeKind::Member(base, index) => {
                Some(&self[self.tree.types.as_struct(self[base].ty)?.members[index as usize].name])
            }
            _ => None,
        });
        names.filter(|name| !name.is_empty()).last()
    }

    fn write_obstacle(&mut self, target: NodeId) -> Option<&'static str> {
        let ty = self[target].ty;
        if ty == TypeId::VOID {
            return Some("it has no value");
        }
        if self.tree.types.is_opaque(ty) && !self.is_bindless(ty) {
            return Some("it is a handle");
        }
        let mut step = target;
        loop {
            let node = self[step];
            if let NodeKind::Member(base, _) = node.kind
                && let Type::Reference(block) = self.tree.types[self[base].ty]
            {
                let types = &self.tree.types;
                let is_typed =
                    |it: Qualifiers| types[it.layout].flags.contains(LayoutFlags::BUFFER_TYPE);
                // glslang lets a write through a `buffer_reference` pass, whatever its qualifiers.
                return types[block]
                    .block
                    .filter(|&it| is_typed(it))
                    .and(self.storage_obstacle(step));
            }
            if node.qualifiers.builtin.is_some()
                && let Some(reason) = self.check_builtin_write(step)
            {
                return Some(reason);
            }
            if let Some(reason) = self.storage_obstacle(step) {
                return Some(reason);
            }
            step = match node.kind {
                NodeKind::Variable(_) => return None,
                NodeKind::Index(base, index) if self.writes_other_vertex(base, index) => {
                    return Some("a per-vertex output takes only `gl_InvocationID` as its index");
                }
                NodeKind::Swizzle(_, swizzle) if has_repeats(swizzle.components()) => {
                    return Some("the swizzle names a component twice");
                }
                NodeKind::Index(base, _)
                | NodeKind::Member(base, _)
                | NodeKind::Swizzle(base, _) => base,
                _ => return Some("it is no variable"),
            };
        }
    }

    fn storage_obstacle(&self, node: NodeId) -> Option<&'static str> {
        let qualifiers = self[node].qualifiers;
        let layout = || self.tree.types[qualifiers.layout].flags;
        match qualifiers.storage {
            Storage::Const | Storage::ReadOnly => Some("it is constant"),
            Storage::Uniform => Some("it is a uniform"),
            Storage::Input => Some("it is an input"),
            Storage::Buffer if qualifiers.has(Flags::READ_ONLY) => Some("it is `readonly`"),
            Storage::Buffer if layout().contains(LayoutFlags::SHADER_RECORD) => {
                Some("a shader record is read-only")
            }
            Storage::TaskPayloadShared if self.stage() == Stage::Mesh => {
                Some("a mesh shader only reads the task's payload")
            }
            Storage::HitAttribute if self.stage() != Stage::Intersection => {
                Some("only an intersection shader writes hit attributes")
            }
            _ => None,
        }
    }

    /// Whether a tessellation control shader might write another invocation's vertex.
    fn writes_other_vertex(&self, base: NodeId, index: NodeId) -> bool {
        let array = &self[base];
        self.stage() == Stage::TessControl
            && matches!(array.kind, NodeKind::Variable(_))
            && array.qualifiers.storage == Storage::Output
            && !array.qualifiers.has(Flags::PATCH)
            && !matches!(self[index].kind,
                NodeKind::Variable(variable) if &self[self[variable].name] == "gl_InvocationID")
    }

    /// Reports if `node` may not be read.
    #[inline]
    pub fn check_readable(&mut self, position: Position, token: &str, node: NodeId) {
        if let Some(part) = self.unreadable_part(node) {
            self.report_unreadable(Severity::Error, position, token, part);
        }
    }

    /// Warns if `node` may not be read, in a place where glslang lets that pass. Builds rely on it.
    #[inline]
    pub fn warn_if_unreadable(&mut self, node: NodeId) {
        if let Some(part) = self.unreadable_part(node) {
            self.report_unreadable(Severity::Warning, self[node].position, "", part);
        }
    }

    #[inline]
    fn unreadable_part(&self, node: NodeId) -> Option<NodeId> {
        let unreadable = Flags::WRITE_ONLY | Flags::EXPLICIT_INTERPOLATION;
        let mut step = node;
        // Members and elements inherit the flag, but a swizzle does not.
        while !self[step].qualifiers.has(unreadable) {
            match self[step].kind {
                NodeKind::Index(base, _) | NodeKind::Swizzle(base, _) => step = base,
                _ => return None,
            }
        }
        Some(step)
    }

    #[cold]
    fn report_unreadable(
        &mut self,
        severity: Severity,
        position: Position,
        token: &str,
        node: NodeId,
    ) {
        let reason = if self[node].qualifiers.has(Flags::WRITE_ONLY) {
            "it is `writeonly`"
        } else if matches!(self[node].kind, NodeKind::Variable(_)) {
            "only `interpolateAtVertexAMD` reads it"
        } else {
            return;
        };
        let text =
            format!("`{}` must not be read: {reason}", self.path_name(node).unwrap_or("this"));
        let caret = self[node].position;
        let message =
            self.report(Message::new(severity, rules::NOT_READABLE, position, token, text));
        if !message.caret(caret).is_error() {
            message.audience = Audience::Native;
        }
    }
}

fn has_repeats(components: &[u8]) -> bool {
    (1..components.len()).any(|at| components[..at].contains(&components[at]))
}
