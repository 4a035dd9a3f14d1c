//! Lets a description gain fields without breaking its users.

/// The type of a description's hidden last field. No other crate can make one, so a literal must
/// end in `..Default::default()`. The attribute `#[non_exhaustive]` would forbid that form too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NonExhaustive(pub(crate) ());
