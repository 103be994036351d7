use cluster::{Error, Hosts};

#[test]
fn a_list_reads_the_same_however_it_was_saved() {
    let texts = [
        "localhost:1\n[::1]:2",
        "\u{feff}LocalHost:1\r\n[::1]:2\r\n",
        "localhost:1\r[::1]:2\r",
        "# two\n\n  localhost:1 # first\n\t[::1]:2\n\n",
    ];
    for text in texts {
        assert_eq!(text.parse::<Hosts>().unwrap().addresses(), ["localhost:1", "[::1]:2"]);
    }
}

#[test]
fn a_bad_line_is_named() {
    let long = "a".repeat(1000) + ":1";
    for bad in ["localhost", "a:0", "a:65536", ":1", "b:1 c:2", "::1:2", "A:1", &long] {
        let error = format!("a:1\r\n\r\n{bad}").parse::<Hosts>().unwrap_err();
        assert!(matches!(error, Error::Hosts { line: 3, .. }), "{bad}: {error}");
    }
    let many: String = (1..300).map(|port| format!("a:{port}\n")).collect();
    assert!(matches!(many.parse::<Hosts>(), Err(Error::Hosts { line: 257, .. })));
    assert!(matches!("# none".parse::<Hosts>(), Err(Error::Setting(_))));
}
