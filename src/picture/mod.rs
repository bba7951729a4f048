//! Drawings of boards, timelines and patterns.
