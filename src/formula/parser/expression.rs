//! Expressions: one function for each level of precedence, from the loosest to the tightest.

use super::Parser;
use crate::formula::functions::{self, Function};
use crate::formula::graph::{Id, Node, Op};
use crate::formula::lexer::{Kind, Token};
use crate::formula::parameters::lower_case;
use crate::suggest::{guess, quoted};
use crate::{Error, ErrorKind, Result};

/// How deep brackets, signs, powers and conditionals may nest. A level takes about 2 KB of stack.
const MAX_DEPTH: usize = 64;

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Result<Id> {
        let mut cases = Vec::new();
        let mut last = self.either()?;
        while self.eat("?") {
            cases.push((last, self.nested(Self::expression)?));
            if !self.eat(":") {
                return Err(self.unexpected("the \":\" of \"condition ? a : b\""));
            }
            last = self.either()?;
        }
        Ok(cases
            .into_iter()
            .rfold(last, |no, (condition, yes)| self.graph.select(condition, yes, no)))
    }

    /// Every recursion passes through here, so that the stack is bounded.
    fn nested(&mut self, parse: fn(&mut Self) -> Result<Id>) -> Result<Id> {
        if self.depth == MAX_DEPTH {
            let message = format!("it nests more than {MAX_DEPTH} deep; name its inner parts");
            return Err(self.peek().place.error_of(ErrorKind::TooLarge, message));
        }
        self.depth += 1;
        let value = parse(self);
        self.depth -= 1;
        value
    }

    fn either(&mut self) -> Result<Id> {
        let mut value = self.both()?;
        while self.at("||") {
            if self.closer == Some("|") {
                return Err(self.peek().place.error("these bars are ambiguous; write abs(...)"));
            }
            self.take();
            let other = self.both()?;
            value = self.graph.or(value, other);
        }
        Ok(value)
    }

    fn both(&mut self) -> Result<Id> {
        let mut value = self.comparison()?;
        while self.eat("&&") {
            let other = self.comparison()?;
            value = self.graph.and(value, other);
        }
        Ok(value)
    }

    /// A chain such as `0 < x < 1` holds where each of its links does.
    fn comparison(&mut self) -> Result<Id> {
        if self.eat("not") {
            let value = self.nested(Self::comparison)?;
            return Ok(self.graph.not(value));
        }
        let mut left = self.sum()?;
        let mut chain = None;
        while let Kind::Sign(sign @ ("<" | "<=" | ">" | ">=" | "==" | "!=")) = self.peek().kind {
            self.take();
            let right = self.sum()?;
            let link = match sign {
                "<" => self.graph.binary(Op::Less, left, right),
                ">" => self.graph.binary(Op::Less, right, left),
                "<=" => self.graph.binary(Op::LessOrEqual, left, right),
                ">=" => self.graph.binary(Op::LessOrEqual, right, left),
                _ => self.graph.binary(Op::Equal, left, right),
            };
            let link = if sign == "!=" { self.graph.not(link) } else { link };
            chain = Some(chain.map_or(link, |so_far| self.graph.and(so_far, link)));
            left = right;
        }
        Ok(chain.unwrap_or(left))
    }

    fn sum(&mut self) -> Result<Id> {
        let mut value = self.product()?;
        while let Kind::Sign(sign @ ("+" | "-")) = self.peek().kind {
            if sign == "-" && self.in_definition && self.at_new_line() {
                return Err(self.peek().place.error(
                    "this \"-\" may go on with the line above or start anew; \
                     end that line with \";\" or move the \"-\" up to it",
                ));
            }
            self.take();
            let term = self.product()?;
            value = self.graph.binary(if sign == "+" { Op::Add } else { Op::Sub }, value, term);
        }
        Ok(value)
    }

    fn product(&mut self) -> Result<Id> {
        let mut value = self.signed()?;
        let mut op = Op::Mul;
        loop {
            op = match self.peek().kind {
                Kind::Sign("*") => Op::Mul,
                Kind::Sign("/") => Op::Div,
                Kind::Sign("%") => Op::Rem,
                _ if !self.at_factor() => return Ok(value),
                _ if op == Op::Mul => {
                    let factor = self.power()?;
                    value = self.graph.mul(value, factor);
                    continue;
                }
                _ => return Err(self.ambiguous("1/2x", "1/(2x) or (1/2)x")),
            };
            self.take();
            let factor = self.signed()?;
            value = self.graph.binary(op, value, factor);
        }
    }

    /// Whether a factor follows with no sign before it, as in `2x`.
    fn at_factor(&self) -> bool {
        !self.at_new_line()
            && match self.peek().kind {
                Kind::Name | Kind::Sign("(" | "[" | "{" | "√") => true,
                Kind::Sign("|") => self.closer != Some("|"),
                _ => false,
            }
    }

    fn at_exponent(&self) -> bool {
        matches!(self.peek().kind, Kind::Superscript(_) | Kind::Sign("^"))
    }

    fn ambiguous(&self, example: &str, cures: &str) -> Error {
        let message = format!("a form like {example} is ambiguous; write {cures}");
        self.peek().place.error(message)
    }

    fn signed(&mut self) -> Result<Id> {
        let Kind::Sign(sign @ ("+" | "-" | "!")) = self.peek().kind else { return self.power() };
        self.take();
        let value = self.nested(Self::signed)?;
        Ok(match sign {
            "-" => self.graph.unary(Op::Neg, value),
            "!" => self.graph.not(value),
            _ => value,
        })
    }

    fn power(&mut self) -> Result<Id> {
        let mut base = self.atom()?;
        if let Kind::Superscript(exponent) = self.peek().kind {
            self.take();
            let exponent = self.graph.constant(exponent);
            base = self.graph.binary(Op::Pow, base, exponent);
        }
        if !self.eat("^") {
            return Ok(base);
        }
        let exponent = self.nested(Self::signed)?;
        // `x^2 z`, `x^2z^3` and `e^(-x)cos(z)` read one way only.
        let is_monomial = matches!(self.graph.node(base), Node::Axis(_))
            && self.axis(&self.peek().text.to_lowercase()).is_some()
            && self.ahead(1).kind == Kind::Sign("^");
        let last = self.tokens[self.next - 1];
        if matches!(last.kind, Kind::Number(_))
            && self.at_factor()
            && last.touches(self.peek())
            && !is_monomial
        {
            return Err(self.ambiguous("e^2x", "e^(2x) or e^2*x"));
        }
        Ok(self.graph.binary(Op::Pow, base, exponent))
    }

    fn atom(&mut self) -> Result<Id> {
        self.check_size()?;
        let token = self.peek();
        match token.kind {
            Kind::Number(value) => {
                self.take();
                Ok(self.graph.constant(value))
            }
            Kind::Name => self.name(),
            Kind::Sign("(") if self.at_cast() => {
                self.next += 3;
                self.nested(Self::signed)
            }
            Kind::Sign("(" | "[" | "{") => Ok(self.bracket(false)?[0]),
            Kind::Sign("|") => {
                let value = self.bracket(false)?[0];
                Ok(self.graph.unary(Op::Abs, value))
            }
            Kind::Sign("√") => {
                self.take();
                let bracketed = self.at("(");
                let value = self.nested(Self::atom)?;
                if !bracketed && (self.at_factor() || self.at_exponent()) {
                    return Err(self.ambiguous("√2x or √x²", "√(2x) or √(2)x"));
                }
                Ok(self.graph.unary(Op::Sqrt, value))
            }
            _ => Err(self.unexpected("a number, a name or \"(\"")),
        }
    }

    fn at_cast(&self) -> bool {
        matches!(self.ahead(1).text, "float" | "double") && self.ahead(2).kind == Kind::Sign(")")
    }

    /// Takes a bracket and what it holds: one value, or a `list` of one or more.
    pub(super) fn bracket(&mut self, list: bool) -> Result<Vec<Id>> {
        let opener = self.take();
        let closer = match opener.text {
            "(" => ")",
            "[" => "]",
            "{" => "}",
            _ => "|",
        };
        let outer = self.closer.replace(closer);
        let mut values = vec![self.nested(Self::expression)?];
        while list && self.eat(",") {
            values.push(self.nested(Self::expression)?);
        }
        if self.peek().kind == Kind::End {
            let message = format!("this \"{}\" is not closed; add \"{closer}\"", opener.text);
            return Err(opener.place.error(message));
        } else if !self.eat(closer) {
            return Err(self.unexpected(&format!("an operator or \"{closer}\"")));
        }
        self.closer = outer;
        Ok(values)
    }

    fn name(&mut self) -> Result<Id> {
        let token = self.take();
        let name: String = lower_case(token.text).collect();
        let called = (self.at("(") || self.at("[")) && !self.at_new_line();
        let applied =
            self.at_factor() || self.at_exponent() || matches!(self.peek().kind, Kind::Number(_));
        let is_known = self.known(&name).is_some();
        match functions::function(&name) {
            Some(function) if called => self.call(token, function),
            Some(_) if applied && !is_known => Err(token.place.error(format_args!(
                "{0} needs brackets right after it, as in {0}(x) or {0}(x)^2",
                token.text
            ))),
            // One letter before a bracket is a factor, as in `a(x + 1)`.
            None if called && !is_known && name.chars().count() > 1 => {
                Err(self.unknown_function(token, &name))
            }
            _ => self.variable(token, name),
        }
    }

    fn call(&mut self, name: Token, function: &Function) -> Result<Id> {
        let arguments = self.bracket(true)?;
        if function.arguments.contains(&arguments.len()) {
            return Ok((function.build)(&mut self.graph, &arguments));
        }
        let wanted = match function.arguments.clone().into_inner() {
            (1, 1) => "1 argument".into(),
            (least, usize::MAX) => format!("{least} or more arguments"),
            (least, most) if least == most => format!("{least} arguments"),
            (least, most) if least + 1 == most => format!("{least} or {most} arguments"),
            (least, most) => format!("{least} to {most} arguments"),
        };
        Err(name.place.error(format_args!("{} takes {wanted}, not {}", name.text, arguments.len())))
    }

    fn unknown_function(&self, token: Token, name: &str) -> Error {
        let functions: Vec<&str> = functions::function_names().collect();
        let advice = match guess(name, &[], &functions)
            .or_else(|| guess(name, self.signature.axes, &functions))
        {
            Some(guess) => format!("did you mean \"{guess}\"?"),
            None => "it is not a function. To multiply by it, put \"*\" after it".into(),
        };
        token.place.error(format_args!("unknown name {}; {advice}", quoted(token.text)))
    }
}
