//! `spirula completions` and `spirula man`: the command line, described for other programs.

use std::io;

use clap::CommandFactory;
use clap_mangen::Man;

use super::{Command, print};
use crate::exit::Exit;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  \
    spirula completions bash > ~/.local/share/bash-completion/completions/spirula")]
pub struct Arguments {
    /// The shell to write a script for
    shell: clap_complete::Shell,
}

pub fn completions(arguments: &Arguments) -> Exit {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut Command::command(), "spirula", &mut script);
    print(script)
}

pub fn man() -> Exit {
    page().map_or_else(Exit::fail, print)
}

/// One page, with a section for each command.
fn page() -> io::Result<Vec<u8>> {
    let mut root = Command::command().disable_help_subcommand(true);
    root.build();
    let (mut page, man) = (Vec::new(), Man::new(root.clone()));
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    page.extend(section("description", &[Man::render_extra_section], &man)?);
    let mut pending: Vec<_> = root.get_subcommands().collect();
    pending.reverse();
    while let Some(command) = pending.pop() {
        let mut parts: Vec<Part> = vec![
            Man::render_description_section,
            Man::render_synopsis_section,
            Man::render_options_section,
        ];
        parts.extend(command.get_after_help().map(|_| Man::render_extra_section as Part));
        let title = command.get_bin_name().unwrap_or(command.get_name());
        page.extend(section(title, &parts, &Man::new(command.clone()))?);
        pending.extend(command.get_subcommands().collect::<Vec<_>>().into_iter().rev());
    }
    Ok(page)
}

type Part = fn(&Man, &mut dyn io::Write) -> io::Result<()>;

/// Parts of a command's own page, as paragraphs under one heading.
fn section(title: &str, parts: &[Part], man: &Man) -> io::Result<Vec<u8>> {
    let mut roff = Vec::new();
    parts.iter().try_for_each(|render| render(man, &mut roff))?;
    let roff = String::from_utf8_lossy(&roff);
    let lines = roff.lines().map(|line| if line.starts_with(".SH") { ".PP" } else { line });
    Ok(format!(".SH \"{}\"\n{}\n", title.to_uppercase(), lines.collect::<Vec<_>>().join("\n"))
        .into_bytes())
}
