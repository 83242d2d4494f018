//! `spirula explain`: the documentation of rules.

use spirula_base::Rule;

use super::print;
use crate::exit::Exit;
use crate::registry;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  spirula explain operand-type\n  \
                        spirula explain VUID-FragCoord-FragCoord-04212")]
pub struct Arguments {
    /// The name of a rule, or a VUID
    rule: Option<String>,
    /// Explain every rule, as one page of Markdown
    #[arg(long, conflicts_with = "rule")]
    all: bool,
}

pub fn run(arguments: &Arguments) -> Exit {
    let Some(name) = &arguments.rule else {
        return print(if arguments.all { page() } else { list() });
    };
    let rule = if name.starts_with("VUID-") {
        spirula_val::rule_of_vuid(name).ok_or_else(|| format!("no rule checks `{name}`"))
    } else {
        registry::parse(name)
    };
    match rule {
        Ok(rule) => print(format!("{}: {}\n", rule.name(), rule.explanation())),
        Err(reason) => Exit::fail(reason),
    }
}

fn list() -> String {
    let width = registry::all().map(|rule| rule.name().len()).max().unwrap_or_default();
    let line = |rule: &Rule| {
        let explanation = rule.explanation();
        let summary = explanation.split("\n\n").next().unwrap_or_default().replace('\n', " ");
        format!("{:width$}  {summary}\n", rule.name())
    };
    registry::all().map(line).collect()
}

fn page() -> String {
    let mut page =
        "# Rules\n\nEvery diagnostic names a rule, and `spirula explain RULE` prints its \
                    entry. `spirula explain --all` writes this page.\n"
            .to_owned();
    for (part, rules) in registry::PARTS {
        page += &format!("\n## {part}\n");
        for rule in *rules {
            page += &format!("\n### {}\n\n{}\n", rule.name(), rule.explanation());
        }
    }
    page
}
