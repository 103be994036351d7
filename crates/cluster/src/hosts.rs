//! The list of a cluster's processes.

use std::str::FromStr;

use crate::Error;

const MAX_HOSTS: usize = 256;
/// The longest domain name, a colon and a port.
const MAX_LINE: usize = 253 + 6;

/// The `host:port` of each process, in the order of their ranks.
///
/// It parses from one a line, up to 256, with any line ends, a byte-order mark, padding, blank
/// lines or `#` comments. Names are not looked up until a search begins.
///
/// ```
/// let hosts: cluster::Hosts = "# the lab\nalpha:2101\n[::1]:2102\n".parse()?;
/// assert_eq!(hosts.addresses(), ["alpha:2101", "[::1]:2102"]);
/// # Ok::<(), cluster::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hosts(Vec<String>);

impl Hosts {
    /// The address of each rank. There is at least one.
    pub fn addresses(&self) -> &[String] {
        &self.0
    }
}

impl FromStr for Hosts {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut addresses = Vec::new();
        let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
        for (line, entry) in (1..).zip(lines) {
            let address = entry.split('#').next().unwrap_or_default().trim().to_ascii_lowercase();
            let cause = if address.is_empty() {
                continue;
            } else if address.len() > MAX_LINE {
                format!("an address is longer than the limit of {MAX_LINE} bytes")
            } else if !is_address(&address) {
                format!("expected host:port with a port from 1 to 65535, found {address:?}")
            } else if addresses.contains(&address) {
                format!("{address} appears twice, but each process needs a port of its own")
            } else if addresses.len() == MAX_HOSTS {
                format!("there are more hosts than the limit of {MAX_HOSTS}")
            } else {
                addresses.push(address);
                continue;
            };
            return Err(Error::Hosts { line, cause });
        }
        if addresses.is_empty() {
            return Err(Error::Setting("there are no hosts: write one host:port a line".into()));
        }
        Ok(Self(addresses))
    }
}

fn is_address(text: &str) -> bool {
    let Some((host, port)) = text.rsplit_once(':') else { return false };
    let is_name_part = |letter: char| letter.is_ascii_alphanumeric() || "-._".contains(letter);
    let is_name = !host.is_empty() && host.chars().all(is_name_part);
    (is_name || text.parse::<std::net::SocketAddr>().is_ok())
        && port.parse::<std::num::NonZeroU16>().is_ok()
}
