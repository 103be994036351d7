//! Spells a key on the Freedom Trail dial in the fewest steps.
//!
//! `cargo run --example ring`, or with your own: `cargo run --example ring -- RING KEY`

fn instructions(ring: &str, key: &str) -> Result<String, ring::Error> {
    let plan = ring::solve(ring, key)?;
    let lines = plan.steps().map(|step| format!("{step:<18}{}\n", step.reading()));
    Ok(format!("{}cost: {}", String::from_iter(lines), plan.cost()))
}

fn main() -> Result<(), String> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let answer = match &arguments[..] {
        [] => instructions("godding", "gd"),
        [ring, key] => instructions(ring, key),
        _ => return Err("give a ring and a key, or nothing".into()),
    };
    println!("{}", answer.map_err(|error| error.to_string())?);
    Ok(())
}

#[test]
fn gd_takes_four_steps_on_godding() {
    let expected = "\
press g           godding
anticlockwise 2   ddinggo
press d           ddinggo
cost: 4";
    assert_eq!(instructions("godding", "gd").unwrap(), expected);
}
