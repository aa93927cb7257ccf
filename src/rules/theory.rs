//! Which rules the solver may use.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

/// A named set of rules. It reads and prints as on the command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rules {
    /// Naked singles: the simple filter.
    Taboo,
    /// Naked and hidden singles.
    Totem,
    /// Singles and naked pairs.
    Tower,
    /// Singles, and attempts that are each proved wrong.
    Pick,
    /// Singles, intersections, subsets and fish up to size 4, XY-wings and XYZ-wings.
    T0,
    /// Singles and whips.
    Whips,
    /// Singles and braids.
    Braids,
    /// T0 and whips.
    Nrczt,
    /// Singles and whips in which a right candidate may be a group.
    GWhips,
    /// The same with braids.
    GBraids,
}

/// A name that is not one of the [`Rules`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a rule set: use {names}, or singles for totem", names = Rules::ALL.iter().join(", "))]
pub struct UnknownRules(String);

impl Rules {
    pub(crate) const ALL: [Self; 10] = [
        Self::Taboo,
        Self::Totem,
        Self::Tower,
        Self::Pick,
        Self::T0,
        Self::Whips,
        Self::Braids,
        Self::Nrczt,
        Self::GWhips,
        Self::GBraids,
    ];

    /// The name that it is read from and printed as.
    pub fn name(self) -> &'static str {
        match self {
            Self::Taboo => "taboo",
            Self::Totem => "totem",
            Self::Tower => "tower",
            Self::Pick => "pick",
            Self::T0 => "t0",
            Self::Whips => "whips",
            Self::Braids => "braids",
            Self::Nrczt => "nrczt",
            Self::GWhips => "g-whips",
            Self::GBraids => "g-braids",
        }
    }
}

impl FromStr for Rules {
    type Err = UnknownRules;
    fn from_str(text: &str) -> Result<Self, UnknownRules> {
        let name = text.trim().to_ascii_lowercase();
        let name = if name == "singles" { "totem" } else { &name };
        Self::ALL.into_iter().find(|rules| rules.name() == name).ok_or_else(|| UnknownRules(text.to_owned()))
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A pattern that can be added to any set of rules. It reads and prints as on the command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Exotic {
    /// The SK loop, which is also called Steve's rule.
    SkLoop,
    /// The tridagon. The chains of the rule set may use its OR relation.
    Tridagon,
}

/// A name that is not an [`Exotic`] pattern.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a pattern: use {names}", names = Exotic::ALL.iter().join(" or "))]
pub struct UnknownExotic(String);

impl Exotic {
    pub(crate) const ALL: [Self; 2] = [Self::SkLoop, Self::Tridagon];

    /// The name that it is read from and printed as.
    pub fn name(self) -> &'static str {
        match self {
            Self::SkLoop => "sk-loop",
            Self::Tridagon => "tridagon",
        }
    }
}

impl FromStr for Exotic {
    type Err = UnknownExotic;
    fn from_str(text: &str) -> Result<Self, UnknownExotic> {
        let named = Self::ALL.into_iter().find(|exotic| exotic.name().eq_ignore_ascii_case(text.trim()));
        named.ok_or_else(|| UnknownExotic(text.to_owned()))
    }
}

impl fmt::Display for Exotic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The kind of chain that a set of rules uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Chains {
    /// Whether they are braids, and need not be whips.
    pub(super) braids: bool,
    /// Whether a right candidate may be a group.
    pub(super) groups: bool,
}

impl Chains {
    pub(crate) const WHIPS: Self = Self { braids: false, groups: false };
    pub(crate) const G_WHIPS: Self = Self { braids: false, groups: true };
    pub(crate) const BRAIDS: Self = Self { braids: true, groups: false };
    pub(crate) const G_BRAIDS: Self = Self { braids: true, groups: true };

    /// This kind and those that it includes, the easiest to follow first.
    pub(super) fn included(self) -> impl Iterator<Item = Self> {
        let kinds = [Self::WHIPS, Self::G_WHIPS, Self::BRAIDS, Self::G_BRAIDS].into_iter();
        kinds.filter(move |kind| kind.braids <= self.braids && kind.groups <= self.groups)
    }
}

/// A set of rules, with any exotic patterns, a bound on its chains and a depth of trial and error.
///
/// ```
/// use certoku::{Rules, Theory};
///
/// let theory = Theory::new(Rules::Braids).with_max_length(7).with_trial(1);
/// assert_eq!(theory.to_string(), "T&E(braids up to length 7, 1)");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theory {
    pub(super) rules: Rules,
    pub(super) chains: Option<Chains>,
    pub(super) max_length: Option<usize>,
    pub(super) trial: u8,
    /// For each of [`Exotic::ALL`], whether it is used.
    exotics: [bool; 2],
}

impl Theory {
    /// These rules, with chains of any length and no trial and error.
    pub fn new(rules: Rules) -> Self {
        let chains = match rules {
            Rules::Whips | Rules::Nrczt => Some(Chains::WHIPS),
            Rules::Braids => Some(Chains::BRAIDS),
            Rules::GWhips => Some(Chains::G_WHIPS),
            Rules::GBraids => Some(Chains::G_BRAIDS),
            Rules::Taboo | Rules::Totem | Rules::Tower | Rules::Pick | Rules::T0 => None,
        };
        Self { rules, chains, max_length: None, trial: 0, exotics: [false; 2] }
    }

    /// Adds a pattern. It is tried after the rules that use no chain.
    ///
    /// ```
    /// use certoku::{Exotic, Rules, Theory};
    ///
    /// assert_eq!(Theory::new(Rules::Nrczt).with(Exotic::SkLoop).to_string(), "nrczt+sk-loop");
    /// ```
    #[must_use]
    pub fn with(mut self, exotic: Exotic) -> Self {
        self.exotics[exotic as usize] = true;
        self
    }

    /// Allows no whip or braid longer than this. It changes nothing for rules that have neither.
    #[must_use]
    pub fn with_max_length(self, length: usize) -> Self {
        Self { max_length: self.chains.map(|_| length), ..self }
    }

    /// Allows hypotheses nested this deep. Only a hypothesis that ends in a contradiction counts.
    #[must_use]
    pub fn with_trial(self, depth: u8) -> Self {
        Self { trial: depth, ..self }
    }

    /// The set of rules.
    pub fn rules(self) -> Rules {
        self.rules
    }

    /// The patterns that were added.
    pub fn exotics(self) -> impl Iterator<Item = Exotic> {
        Exotic::ALL.into_iter().filter(move |&exotic| self.exotics[exotic as usize])
    }

    pub(super) fn has_exotics(self) -> bool {
        self.exotics().next().is_some()
    }

    /// The longest whip or braid allowed, if there is a bound.
    pub fn max_length(self) -> Option<usize> {
        self.max_length
    }

    /// How deep hypotheses may nest.
    pub fn trial(self) -> u8 {
        self.trial
    }

    /// Whether the state where the rules get stuck is the same in whatever order they are applied.
    pub(crate) fn is_confluent(self) -> bool {
        self.chains.is_none_or(|chains| chains.braids) && !self.has_exotics()
    }

    /// Just the singles of this theory.
    pub(crate) fn singles(self) -> Self {
        Self::new(if self.rules == Rules::Taboo { Rules::Taboo } else { Rules::Totem })
    }

    /// A theory that does all that this one does, and is quick when nothing is recorded. Which exotic
    /// patterns are seen depends on the route, so with those only the theory itself will do.
    pub(super) fn relaxed(self) -> Self {
        if self.has_exotics() {
            return self;
        }
        Self { chains: self.chains.map(|chains| Chains { braids: true, ..chains }), max_length: None, ..self }
    }
}

impl From<Rules> for Theory {
    fn from(rules: Rules) -> Self {
        Self::new(rules)
    }
}

impl fmt::Display for Theory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bound = self.max_length.map(|length| format!(" up to length {length}")).unwrap_or_default();
        let rules = [self.rules.name()].into_iter().chain(self.exotics().map(Exotic::name)).join("+");
        match self.trial {
            0 => write!(f, "{rules}{bound}"),
            depth => write!(f, "T&E({rules}{bound}, {depth})"),
        }
    }
}
