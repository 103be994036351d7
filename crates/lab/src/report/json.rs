//! A report as one line of JSON.

use std::cell::RefCell;
use std::io::{self, Write};

use serde::ser::{Error, Serialize, SerializeMap, SerializeSeq, Serializer};
use serde_json::json;

use super::{Amount, Listing, Report, Role, Steps};
use crate::io::json_serializer;

impl Report {
    /// Writes the report of the instance `name`, with the paths of `listing`.
    pub(crate) fn write_json(
        &mut self,
        out: &mut dyn Write,
        name: Option<&str>,
        listing: Option<&mut dyn Listing>,
    ) -> io::Result<()> {
        let mut serializer = json_serializer(out);
        let mut map = serializer.serialize_map(None)?;
        if let Some(name) = name {
            map.serialize_entry("instance", name)?;
        }
        for (key, value) in &self.extra {
            map.serialize_entry(*key, value)?;
        }
        let is_gain = self.notation.is_gain;
        let signed = |map: &mut _, keys: [&str; 2], amount: &Option<Amount>| {
            let mut entry = |key, amount| SerializeMap::serialize_entry(map, key, &amount);
            entry(keys[0], amount.as_ref().filter(|_| !is_gain))?;
            if is_gain { entry(keys[1], amount.as_ref()) } else { Ok(()) }
        };
        signed(&mut map, ["cost", "value"], &self.cost)?;
        for (key, value) in [
            ("guarantee", json!(self.guarantee_name())),
            ("factor", json!(self.factor())),
            ("condition", json!(self.condition_name())),
            ("pruning", json!(self.pruning_names())),
            ("count", json!(self.count)),
        ] {
            map.serialize_entry(key, &value)?;
        }

        let cost_key = self.notation.names()[0];
        if let Some(costs) = &self.costs {
            map.serialize_entry(&format!("{cost_key}s"), costs)?;
        }
        match listing {
            Some(listing) if listing.role() != Role::Closest => {
                map.serialize_entry("paths", &Paths(RefCell::new((listing, self))))?;
            }
            _ => {
                map.serialize_entry("paths", &json!([]))?;
                if let Some(listing) = listing {
                    let mut closest = None;
                    listing.list(self, &mut |steps, cost| {
                        let path = Path { steps, cost: Some((cost_key, cost)) };
                        closest = Some(serde_json::value::to_raw_value(&path)?);
                        Ok(())
                    })?;
                    map.serialize_entry("closest", &closest)?;
                }
            }
        }

        // The status comes after the paths, because listing them can be stopped too.
        map.serialize_entry("status", &json!(self.status_name()))?;
        map.serialize_entry("reason", &json!(self.reason_name()))?;
        signed(&mut map, ["lower_bound", "upper_bound"], &self.lower_bound)?;
        map.serialize_entry("note", &json!(self.note))?;
        let stats = json!({
            "expanded": self.stats.expanded(),
            "generated": self.stats.generated(),
            "stored": self.stats.stored(),
            "peak_bytes": self.stats.peak_bytes(),
            "seconds": self.stats.elapsed().as_secs_f64(),
        });
        map.serialize_entry("stats", &stats)?;
        SerializeMap::end(map)?;
        writeln!(out)?;
        out.flush()
    }
}

struct Paths<'a, 'l>(RefCell<(&'a mut (dyn Listing + 'l), &'a mut Report)>);

impl Serialize for Paths<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (listing, report) = &mut *self.0.borrow_mut();
        let mut list = serializer.serialize_seq(None)?;
        // The serializer's own error is kept, since it tells a closed pipe from a full disk.
        let mut failure = None;
        let cost_key = (listing.role() == Role::Ranked).then(|| report.notation.names()[0]);
        let listed = listing.list(report, &mut |steps, cost| {
            failure = list.serialize_element(&Path { steps, cost: cost_key.zip(Some(cost)) }).err();
            failure.as_ref().map_or(Ok(()), |_| Err(io::ErrorKind::Other.into()))
        });
        listed.map_err(|cause| failure.unwrap_or_else(|| S::Error::custom(cause)))?;
        list.end()
    }
}

struct Path<'a> {
    steps: &'a Steps,
    cost: Option<(&'a str, &'a Amount)>,
}

impl Serialize for Path<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("states", &self.steps.states().collect::<Vec<_>>())?;
        map.serialize_entry("actions", &self.steps.actions().collect::<Vec<_>>())?;
        if let Some((key, cost)) = self.cost {
            map.serialize_entry(key, cost)?;
        }
        map.end()
    }
}
