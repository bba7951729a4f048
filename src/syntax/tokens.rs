//! Sorts the parts of any text, even a broken one, into the kinds that an editor colours.

use pest::Parser as _;

use super::grammar::{Grammar, Pair, Rule};
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Comment,
    Keyword,
    /// `true`, `false` or `none`.
    Constant,
    Number,
    String,
    Name,
    /// A name that is followed by `(`.
    Function,
    /// A name after a dot.
    Field,
    /// What lies between a domain literal's braces.
    Body,
}

/// The tokens in order, none overlapping. Operators, brackets and space lie between them.
pub(crate) fn tokens(text: &str) -> Vec<(Token, Span)> {
    let pairs = Grammar::parse(Rule::tokens, text).into_iter().flat_map(|pairs| pairs.flatten());
    let mut tokens: Vec<(Token, Span)> = pairs.flat_map(|pair| classify(&pair, text)).flatten().collect();
    tokens.retain(|(_, span)| span.start < span.end);
    tokens.sort_by_key(|(_, span)| span.start);
    tokens
}

fn span_of(pair: &Pair<'_>) -> Span {
    (pair.as_span().start()..pair.as_span().end()).into()
}

fn classify(pair: &Pair<'_>, text: &str) -> [Option<(Token, Span)>; 2] {
    let span = span_of(pair);
    let start = |length: usize| Span { end: span.start + length as u32, ..span };
    let token = match pair.as_rule() {
        Rule::comment_token => Token::Comment,
        Rule::keyword | Rule::test_token => Token::Keyword,
        Rule::constant => Token::Constant,
        Rule::number => Token::Number,
        Rule::raw_string | Rule::characters | Rule::escape | Rule::spec_text => Token::String,
        Rule::name | Rule::key if text[span.end as usize..].starts_with('(') => Token::Function,
        Rule::name => Token::Name,
        Rule::key => Token::Field,
        Rule::plain_body | Rule::pattern_body | Rule::timeline_text => Token::Body,
        Rule::string => {
            let closed =
                pair.clone().into_inner().next_back().is_none_or(|last| span_of(&last).end < span.end);
            let closing = closed.then_some((Token::String, Span { start: span.end - 1, ..span }));
            return [Some((Token::String, start(1))), closing];
        }
        Rule::board_literal
        | Rule::timeline_literal
        | Rule::rule_literal
        | Rule::pattern_literal
        | Rule::under => {
            let word = pair.as_str().bytes().take_while(u8::is_ascii_lowercase).count();
            return [Some((Token::Keyword, start(word))), None];
        }
        _ => return [None, None],
    };
    [Some((token, span)), None]
}

#[cfg(test)]
mod tests {
    use super::{Token, tokens};

    #[test]
    fn test_and_fails_are_keywords_only_before_a_string() {
        let text = "import 'a' as b\ntest 'c' fails 'd' { test(fails) }";
        let keywords = tokens(text).into_iter().filter(|(token, _)| *token == Token::Keyword);
        assert!(keywords.map(|(_, span)| &text[span.range()]).eq(["import", "as", "test", "fails"]));
    }

    #[test]
    fn a_broken_text_still_has_tokens() {
        let text = "if ) m.k.f(\"a{n}\") # why\ntimeline t { 1 (2) } 'open";
        let seen: Vec<String> =
            tokens(text).iter().map(|(token, span)| format!("{token:?}:{}", &text[span.range()])).collect();
        assert_eq!(
            seen.join("|"),
            "Keyword:if|Name:m|Field:k|Function:f|String:\"|String:a|Name:n|String:\"|Comment:# why|\
             Keyword:timeline|Name:t|Body: 1 |Number:2|Body: |String:'open"
        );
    }
}
