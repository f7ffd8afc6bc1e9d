//! Tests of the real programs over loopback. They share one binary, which is linked only once.

mod support;
