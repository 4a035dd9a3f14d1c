//! The ways to end a formula that is not a plain value: a point, or an equation.

use super::Parser;
use crate::Result;
use crate::formula::graph::{Graph, Id, Node, Op};
use crate::formula::lexer::Kind;

/// What pasted code puts before the bracket of a point.
const POINT_WORDS: &[&str] = &["new", "vector", "vector3", "vec3", "float3", "fvector"];

impl Parser<'_> {
    /// Takes a point such as `(u, v, 0)`, if one comes next.
    pub(super) fn bracketed_point(&mut self) -> Result<Option<Vec<Id>>> {
        let is_word = |i: &usize| {
            POINT_WORDS.iter().any(|word| word.eq_ignore_ascii_case(self.ahead(*i).text))
        };
        let words = (0..2).take_while(is_word).count();
        let mut depth = 0;
        for token in &self.tokens[self.next + words..] {
            match token.kind {
                Kind::Sign("(" | "[" | "{") => depth += 1,
                Kind::Sign(")" | "]" | "}") if depth > 1 => depth -= 1,
                Kind::Sign(")" | "]" | "}") => break,
                Kind::Sign(",") if depth == 1 => {
                    self.next += words;
                    return self.bracket(true).map(Some);
                }
                _ if depth == 0 => break,
                _ => {}
            }
        }
        Ok(None)
    }

    /// Takes the rest of a list of coordinates, which must end the formula.
    pub(super) fn finish_point(&mut self, mut point: Vec<Id>) -> Result<Vec<Id>> {
        while self.eat(",") {
            point.push(self.expression()?);
        }
        while self.eat(";") {}
        if self.peek().kind != Kind::End {
            return Err(self.unexpected("nothing more after the point"));
        }
        match point.len() {
            3 => Ok(point),
            count => Err(self.peek().place.error(format_args!(
                "a point has 3 coordinates, not {count}; write \"x = ...; y = ...; z = ...\""
            ))),
        }
    }

    /// The point whose coordinates were defined by name.
    pub(super) fn named_point(&self) -> Result<Vec<Id>> {
        let find = |name: &&str| {
            self.scope.get(*name).copied().ok_or_else(|| {
                let cure = "write \"x = ...; y = ...; z = ...\" in terms of u and v";
                self.peek().place.error(format_args!("{name} is not defined; {cure}"))
            })
        };
        self.signature.results.iter().map(find).collect()
    }
}

/// `root`, or if that is a condition, a value that is below 0 where it holds: a test of 1 or 0
/// would give a surface no slope to follow.
pub(super) fn signed(graph: &mut Graph, root: Id) -> Id {
    let (zero, one) = (graph.constant(0.0), graph.constant(1.0));
    let mut forms: Vec<Option<Id>> = Vec::with_capacity(root + 1);
    for id in 0..=root {
        let form = |id: Id| forms.get(id).copied().flatten();
        let made = match graph.node(id) {
            // These are the shapes that `not`, `and` and `or` leave in a graph.
            Node::Apply(Op::Equal, [a, b, _]) if a == zero && form(b).is_some() => {
                form(b).map(|b| graph.unary(Op::Neg, b))
            }
            Node::Apply(Op::Less | Op::LessOrEqual | Op::Equal, [a, b, _]) => Some(graph.sub(a, b)),
            Node::Apply(Op::Select, [a, b, c]) if (b, c) == (one, zero) => form(a),
            Node::Apply(Op::Select, [a, b, c]) if c == zero => {
                form(a).zip(form(b)).map(|(a, b)| graph.binary(Op::Max, a, b))
            }
            Node::Apply(Op::Select, [a, b, c]) if b == one => {
                form(a).zip(form(c)).map(|(a, c)| graph.binary(Op::Min, a, c))
            }
            Node::Apply(Op::Select, [a, b, c]) => {
                form(b).zip(form(c)).map(|(b, c)| graph.select(a, b, c))
            }
            Node::Apply(Op::Mul, [a, b, _]) => {
                form(a).zip(form(b)).map(|(a, b)| graph.binary(Op::Max, a, b))
            }
            _ => None,
        };
        forms.push(made);
    }
    forms[root].unwrap_or(root)
}
