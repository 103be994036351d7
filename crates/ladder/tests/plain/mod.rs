//! Slow and obvious answers, and random cases to ask them of.

use std::collections::BTreeSet;

pub struct Case {
    pub list: Vec<String>,
    pub from: String,
    pub to: String,
}

impl Case {
    /// Short words over a few letters, which take one to four bytes each in some cases.
    pub fn random(seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let alphabet: Vec<char> =
            ["abcd", "aäö一", "𠀀zя𠀁"][rng.usize(..3)].chars().take(rng.usize(2..=4)).collect();
        let length = rng.u32(1..=4);
        let count = rng.usize(..=alphabet.len().pow(length));
        let mut word = || (0..length).map(|_| rng.choice(&alphabet).unwrap()).collect();
        Self { from: word(), to: word(), list: (0..count).map(|_| word()).collect() }
    }

    /// The listed words and the ends that are one letter from `word`, sorted.
    pub fn neighbours(&self, word: &str) -> Vec<&str> {
        let all = self.list.iter().chain([&self.from, &self.to]).map(String::as_str);
        let near = all
            .filter(|other| word.chars().zip(other.chars()).filter(|(a, b)| a != b).count() == 1);
        near.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Every shortest path, sorted. Equal ends give the path of one word.
    pub fn paths(&self) -> Vec<Vec<&str>> {
        let mut paths = vec![vec![self.from.as_str()]];
        let mut seen = BTreeSet::new();
        while !paths.is_empty() && !paths.iter().any(|path| path.contains(&self.to.as_str())) {
            seen.extend(paths.iter().map(|path| path[path.len() - 1]));
            let mut longer = Vec::new();
            for path in &paths {
                let next = self.neighbours(path[path.len() - 1]).into_iter();
                longer.extend(
                    next.filter(|word| !seen.contains(word))
                        .map(|word| [&path[..], &[word]].concat()),
                );
            }
            paths = longer;
        }
        paths.retain(|path| path.contains(&self.to.as_str()));
        paths
    }
}
