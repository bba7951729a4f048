//! What is said of a sample as a whole.

/// The geometric mean of some named ratios, and the lowest of them.
pub fn mean_and_worst<Name>(ratios: &[(f64, Name)]) -> Option<(f64, &(f64, Name))> {
    let worst = ratios.iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
    let logarithms: f64 = ratios.iter().map(|(ratio, _)| ratio.ln()).sum();
    Some(((logarithms / ratios.len() as f64).exp(), worst))
}
