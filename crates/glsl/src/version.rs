//! Settles a shader's dialect from its `#version` line.

use spirula_base::Severity;
use spirula_glsl_pp::{Position, SourceMap, scan_version};

use crate::language::{Client, Dialect, Profile, Stage, Stages};
use crate::{Message, Options, rules};

const ES_VERSIONS: [u16; 4] = [100, 300, 310, 320];
const DESKTOP_VERSIONS: [u16; 13] =
    [110, 120, 130, 140, 150, 330, 400, 410, 420, 430, 440, 450, 460];

/// The dialect, and the errors of the `#version` line. After one, the nearest valid dialect holds.
pub fn settle(text: &str, map: &SourceMap, options: &Options) -> (Dialect, Vec<Message>) {
    let line = scan_version(text);
    let written = line.map(|line| u16::try_from(line.number).unwrap_or(u16::MAX));
    let version = options.forced_version.or(written).unwrap_or(options.default_version);
    let mut faults = Vec::new();
    let mut dialect = Dialect {
        version,
        profile: profile(
            version,
            options.forced_profile.unwrap_or(line.map_or("", |line| line.profile)),
            &mut faults,
        ),
        stage: options.stage,
        client: options.client,
        spirv_version: options.spirv_version,
    };
    if !ES_VERSIONS.contains(&version) && !DESKTOP_VERSIONS.contains(&version) {
        faults.push(format!("there is no version {}", line.map_or(version.into(), |it| it.number)));
        (dialect.version, dialect.profile) =
            if dialect.is_es() { (310, Profile::Es) } else { (450, Profile::Core) };
    }
    raise_for_stage(&mut dialect, &mut faults);
    let late = line.is_some_and(|line| line.after_comment_or_line || line.after_token);
    if dialect.is_es() && dialect.version >= 300 && late {
        faults.push("in ESSL, `#version` must come before all comments and line breaks".into());
    }
    raise_for_spirv(&mut dialect, &mut faults);
    let caret = line.map_or((0, 1), |line| (line.byte, line.line));
    let caret = map.position_in_next_source(caret.0, caret.1);
    let message = |text| {
        let mut message = Message::new(Severity::Error, rules::VERSION, Position::NONE, "", text);
        if line.is_none() {
            message.note(format!("a shader without a `#version` line has version {version}"));
        }
        Message { caret, ..message }
    };
    (dialect, faults.into_iter().map(message).collect())
}

fn profile(version: u16, word: &str, faults: &mut Vec<String>) -> Profile {
    let implied = match version {
        _ if ES_VERSIONS.contains(&version) => Profile::Es,
        150.. => Profile::Core,
        _ => Profile::None,
    };
    let written = [Profile::Es, Profile::Core, Profile::Compatibility]
        .into_iter()
        .find(|profile| profile.name() == word);
    faults.push(match (written, version) {
        (Some(Profile::Es), 300 | 310 | 320) => return implied,
        (_, 300 | 310 | 320) => format!("version {version} needs the profile `es`"),
        (None, _) => return implied,
        (Some(_), ..150) => format!("version {version} takes no profile"),
        (Some(Profile::Es), _) => "only versions 300, 310 and 320 have the profile `es`".into(),
        (Some(profile), _) => return profile,
    });
    implied
}

fn raise_for_stage(dialect: &mut Dialect, faults: &mut Vec<String>) {
    let (desktop, es) = match dialect.stage {
        Stage::Vertex | Stage::Fragment => return,
        Stage::Geometry | Stage::TessControl | Stage::TessEvaluation => (150, 310),
        Stage::Compute => (420, 310),
        Stage::Task | Stage::Mesh => (450, 320),
        _ => (460, u16::MAX),
    };
    if dialect.at_least(desktop, es) {
        return;
    }
    let stays_es = dialect.is_es() && es != u16::MAX;
    let least = if stays_es { format!("{es} es") } else { desktop.to_string() };
    faults.push(format!("a {} shader needs `#version {least}` or later", dialect.stage.name()));
    dialect.version = match dialect.stage {
        _ if stays_es => es,
        stage if stage.is_in(Stages::TESSELLATION) => 400,
        _ => desktop,
    };
    if !stays_es && dialect.profile != Profile::Compatibility {
        dialect.profile = Profile::Core;
    }
}

fn raise_for_spirv(dialect: &mut Dialect, faults: &mut Vec<String>) {
    let least = match (dialect.client, dialect.profile) {
        (Client::OpenGl, _) => return,
        (_, Profile::Compatibility) => {
            return faults.push("SPIR-V has no compatibility profile".into());
        }
        (_, Profile::Es) => 310,
        (Client::OpenGlSpirv, _) => 330,
        (Client::Vulkan | Client::VulkanRelaxed, _) => 140,
    };
    if dialect.version < least {
        let suffix = if dialect.is_es() { " es" } else { "" };
        faults.push(format!("SPIR-V needs `#version {least}{suffix}` or later"));
        dialect.version = least;
    }
}
