//! Reads tokens into a graph, by recursive descent. This file has the statements and the names.

mod expression;
mod results;
mod slips;

use std::collections::HashMap;

use super::functions;
use super::graph::{Graph, Id, Node};
use super::lexer::{self, Kind, Token};
use super::parameters::{MAX_PARAMETERS, Names, Parameter, lower_case};
use crate::suggest::quoted;
use crate::{Error, ErrorKind, Result};

/// The most distinct operations in a formula.
const MAX_NODES: usize = 16_384;

/// Words that pasted code puts before a statement, and that mean nothing here.
const DECLARATIONS: &[&str] = &["float", "double", "var", "let", "const", "auto", "return"];

/// What a kind of formula calls its coordinates and its value.
pub(crate) struct Signature {
    /// The first runs along a grid's rows.
    pub axes: &'static [&'static str],
    /// One, or the three coordinates of a point.
    pub results: &'static [&'static str],
    /// Whether it may be written `left = right`, or as a condition.
    pub is_equation: bool,
}

pub(super) struct Parsed {
    pub graph: Graph,
    /// One for each result.
    pub roots: Vec<Id>,
    pub names: Names,
}

pub(super) fn parse(text: &str, signature: &Signature) -> Result<Parsed> {
    let mut parser = Parser {
        tokens: lexer::tokens(text)?,
        next: 0,
        signature,
        graph: Graph::default(),
        names: Names { axes: signature.axes, ..Names::default() },
        scope: HashMap::new(),
        letters: Vec::new(),
        reads_f: false,
        depth: 0,
        closer: None,
        in_definition: false,
    };
    let mut roots = parser.statements()?;
    if signature.is_equation {
        roots[0] = results::signed(&mut parser.graph, roots[0]);
    }
    Ok(Parsed { graph: parser.graph, roots, names: parser.names })
}

struct Parser<'a> {
    tokens: Vec<Token<'a>>,
    next: usize,
    signature: &'a Signature,
    graph: Graph,
    names: Names,
    /// The definitions and parameters met so far.
    scope: HashMap<String, Id>,
    /// The first use of each one-letter name that is no coordinate or constant.
    letters: Vec<Token<'a>>,
    reads_f: bool,
    depth: usize,
    /// What ends the innermost open bracket.
    closer: Option<&'static str>,
    /// Whether the statement defines a name other than the result.
    in_definition: bool,
}

impl<'a> Parser<'a> {
    fn ahead(&self, count: usize) -> Token<'a> {
        self.tokens[(self.next + count).min(self.tokens.len() - 1)]
    }

    fn peek(&self) -> Token<'a> {
        self.ahead(0)
    }

    fn take(&mut self) -> Token<'a> {
        let token = self.peek();
        self.next += usize::from(token.kind != Kind::End);
        token
    }

    fn at(&self, sign: &'static str) -> bool {
        self.peek().kind == Kind::Sign(sign)
    }

    fn eat(&mut self, sign: &'static str) -> bool {
        let found = self.at(sign);
        self.next += usize::from(found);
        found
    }

    /// Whether the next token begins a line, outside any bracket.
    fn at_new_line(&self) -> bool {
        self.closer.is_none() && self.tokens[self.next - 1].place.line < self.peek().place.line
    }

    /// The results: the last statement's, unless they were defined by name.
    fn statements(&mut self) -> Result<Vec<Id>> {
        while self.eat(";") {}
        if self.peek().kind == Kind::End {
            return Err(self.peek().place.error("it is empty; try \"x^2 + z^2\""));
        }
        let Signature { results, is_equation, .. } = *self.signature;
        let is_point = results.len() > 1;
        loop {
            let target = self.target();
            if is_point && let Some(point) = self.bracketed_point()? {
                return self.finish_point(point);
            }
            let is_result = |name: Token| results.iter().any(|r| name.text.eq_ignore_ascii_case(r));
            self.in_definition = target.is_some_and(|(name, _)| !is_result(name));
            let mut value = self.expression()?;
            if is_point && target.is_none() && self.at(",") {
                return self.finish_point(vec![value]);
            }
            if is_equation && self.eat("=") {
                let right = self.expression()?;
                value = self.graph.sub(value, right);
            }
            let ended = self.eat(";") || (is_point && !self.in_definition && self.eat(","));
            if !(ended || self.at_new_line() || self.peek().kind == Kind::End) {
                return Err(self.unexpected("an operator"));
            }
            while self.eat(";") {}
            if let Some((name, _)) = target {
                self.define(name, value)?;
            }
            match target {
                _ if self.peek().kind == Kind::End && is_point => return self.named_point(),
                _ if self.peek().kind == Kind::End => {
                    if let Some((name, false)) = target.filter(|_| is_equation) {
                        self.check_not_a_product(name)?;
                    }
                    let result = self.scope.get(results[0]);
                    return Ok(vec![*result.filter(|_| self.in_definition).unwrap_or(&value)]);
                }
                Some(_) if is_point && !self.in_definition => {}
                Some((name, true)) => {
                    let message = "only the last line can name a function; write \"name = ...\"";
                    return Err(name.place.error(message));
                }
                Some(_) if self.in_definition || ended || is_equation => {}
                _ => {
                    let message = "the formula has ended before this; is an operator missing?";
                    return Err(self.peek().place.error(message));
                }
            }
        }
    }

    /// Takes the start of a statement, up to the "=" of `name =` or `name(x, z) =` if it has one.
    /// Gives the name, and whether it has arguments.
    fn target(&mut self) -> Option<(Token<'a>, bool)> {
        while DECLARATIONS.iter().any(|word| word.eq_ignore_ascii_case(self.peek().text)) {
            self.next += 1;
        }
        let name = self.peek();
        // In an equation, `y = sin(x)` and `sin(x) = y` define nothing.
        let lower: String = lower_case(name.text).collect();
        let is_call =
            self.ahead(1).kind == Kind::Sign("(") && functions::function(&lower).is_some();
        let has_value = self.axis(&lower).is_some() || self.names.locals.contains(&lower);
        if self.signature.is_equation && (has_value || is_call) {
            return None;
        }
        let mut length = 1;
        if self.ahead(1).kind == Kind::Sign("(") {
            // A textbook's `f(x, y) =` is taken too, so that the error can be about `y`.
            let is_axis = |token: Token| {
                let name = token.text.to_lowercase();
                self.axis(&name).is_some() || name == "y"
            };
            while is_axis(self.ahead(length + 1)) {
                length += 2;
                if self.ahead(length).kind != Kind::Sign(",") {
                    break;
                }
            }
            (self.ahead(length).kind == Kind::Sign(")")).then_some(())?;
            length += 1;
        }
        (name.kind == Kind::Name && self.ahead(length).kind == Kind::Sign("=")).then(|| {
            self.next += length + 1;
            (name, length > 1)
        })
    }

    fn axis(&self, name: &str) -> Option<usize> {
        self.signature.axes.iter().position(|&axis| axis == name)
    }

    fn define(&mut self, token: Token<'a>, value: Id) -> Result<()> {
        let name: String = lower_case(token.text).collect();
        let used = self.names.parameters.iter().find(|parameter| parameter.name == name);
        let fault = if self.axis(&name).is_some() {
            let (result, axes) = (self.signature.results[0], self.names.coordinates());
            format!("is a coordinate; write \"{result} = ...\" in terms of {axes}")
        } else if let Some(used) = used {
            format!("is used at {} before it is defined", used.place)
        } else if self.scope.contains_key(&name) {
            "is defined twice (letter case is ignored); rename one".into()
        } else {
            if self.in_definition && self.peek().kind != Kind::End {
                self.check_no_suffix(&name)?;
            }
            self.names.locals.push(name.clone());
            self.scope.insert(name, value);
            return self.check_spelling(token);
        };
        Err(token.place.error(format_args!("{} {fault}", quoted(token.text))))
    }

    /// What a name stands for, where it is not called. One that is not known is a parameter.
    fn variable(&mut self, token: Token<'a>, name: String) -> Result<Id> {
        let name = if name == "time.time" || name == "itime" { "t".into() } else { name };
        if self.axis(&name).is_none() && functions::constant(&name).is_none() {
            self.check_spelling(token)?;
            self.check_no_suffix(&name)?;
        }
        if let Some(id) = self.known(&name) {
            return Ok(id);
        }
        if self.names.parameters.len() == MAX_PARAMETERS {
            let message = format!("there are more than {MAX_PARAMETERS} parameters");
            return Err(token.place.error_of(ErrorKind::TooLarge, message));
        }
        let id = self.graph.insert(Node::Parameter(self.names.parameters.len()));
        self.scope.insert(name.clone(), id);
        self.names.parameters.push(Parameter { name, place: token.place });
        Ok(id)
    }

    fn known(&mut self, name: &str) -> Option<Id> {
        match (self.scope.get(name), self.axis(name)) {
            (Some(&id), _) => Some(id),
            (_, Some(axis)) => Some(self.graph.insert(Node::Axis(axis))),
            _ => functions::constant(name).map(|value| self.graph.constant(value)),
        }
    }

    fn check_size(&self) -> Result<()> {
        if self.graph.len() <= MAX_NODES {
            return Ok(());
        }
        let message = format!("it has more than {MAX_NODES} operations; shorten it");
        Err(self.peek().place.error_of(ErrorKind::TooLarge, message))
    }

    /// The error for a next token that is not `wanted`.
    fn unexpected(&self, wanted: &str) -> Error {
        let token = self.peek();
        token.place.error(match token.kind {
            Kind::End => format!("it ends where {wanted} should follow"),
            Kind::Sign("=") => {
                "\"=\" can only follow a new name; to compare, write \"==\". An equation \
                                needs the implicit kind of surface"
                    .into()
            }
            Kind::Sign(",") if matches!(self.ahead(1).kind, Kind::Number(_)) => {
                "unexpected \",\"; write decimals with a point, as in 0.5".into()
            }
            Kind::Sign(",") if self.closer.is_none() => {
                "unexpected \",\"; end a definition with \";\"".into()
            }
            Kind::Sign(")" | "]" | "}") if self.closer.is_none() => {
                format!("this {} closes nothing", quoted(token.text))
            }
            _ => format!("expected {wanted}, and found {}", quoted(token.text)),
        })
    }
}
