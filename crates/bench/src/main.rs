//! Measures statewalk beside other libraries.

fn main() {}
