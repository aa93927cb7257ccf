//! The options that the commands of the rule solver share.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::files::note;
use crate::analysis::Kind;
use crate::rules::{Exotic, Rules, Theory};

/// Reads `--rules`, and lists the sets in the help.
pub(super) fn rules_parser() -> impl TypedValueParser<Value = Rules> {
    let value = |rules: Rules| {
        let value = PossibleValue::new(rules.name());
        match rules {
            Rules::Taboo => value.help("Naked singles"),
            Rules::Totem => value.alias("singles").help("Naked and hidden singles; also called singles"),
            Rules::Tower => value.help("Singles and naked pairs"),
            Rules::Pick => value.help("Singles, and attempts that are each proved wrong"),
            Rules::T0 => {
                value.help("Singles, intersections, subsets and fish up to size 4, XY- and XYZ-wings")
            }
            Rules::Whips => value.help("Singles and whips"),
            Rules::Braids => value.help("Singles and braids"),
            Rules::Nrczt => value.help("t0 and whips"),
            Rules::GWhips => value.help("Singles, and whips with groups"),
            Rules::GBraids => value.help("Singles, and braids with groups"),
        }
    };
    PossibleValuesParser::new(Rules::ALL.map(value)).try_map(|name| name.parse::<Rules>())
}

fn exotic_parser() -> impl TypedValueParser<Value = Exotic> {
    let value = |exotic: Exotic| {
        PossibleValue::new(exotic.name()).help(match exotic {
            Exotic::SkLoop => "The SK loop, or Steve's rule",
            Exotic::Tridagon => "Tridagons, and chains that use their OR relations",
        })
    };
    PossibleValuesParser::new(Exotic::ALL.map(value)).try_map(|name| name.parse::<Exotic>())
}

/// `--with`.
#[derive(clap::Args)]
pub(super) struct WithArg {
    /// Add these patterns to the rules
    #[arg(long = "with", id = "with", value_name = "PATTERNS", value_parser = exotic_parser(), ignore_case = true, value_delimiter = ',')]
    pub(super) exotics: Vec<Exotic>,
}

/// The theory that the options describe. It says so if one of them has no effect.
pub(super) fn theory(rules: Rules, with: &WithArg, max_length: Option<usize>, trial: u8) -> Theory {
    let theory = with.exotics.iter().copied().fold(Theory::new(rules), Theory::with);
    let theory = max_length.into_iter().fold(theory, Theory::with_max_length);
    if theory.max_length() != max_length {
        note(&format!("--max-length has no effect on {rules}, which has no whips or braids"));
    }
    if trial > 0 && rules == Rules::Pick {
        note("--trial has no effect on pick, which goes as deep as it must");
        return theory;
    }
    theory.with_trial(trial)
}

/// The kind of game.
#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("added").arg("with").multiple(true).requires("rules")))]
pub(super) struct KindArgs {
    /// The rules that must solve the game [default: none; any puzzle with one solution is a fair game]
    #[arg(long, value_parser = rules_parser(), ignore_case = true)]
    rules: Option<Rules>,
    #[command(flatten)]
    with: WithArg,
    /// Let the rules have no whip or braid longer than this
    #[arg(long, value_name = "N", requires = "rules")]
    max_length: Option<usize>,
}

impl KindArgs {
    pub(super) fn kind(&self) -> Kind {
        self.rules.map_or(Kind::Fair, |rules| Kind::SolvedBy(theory(rules, &self.with, self.max_length, 0)))
    }
}
