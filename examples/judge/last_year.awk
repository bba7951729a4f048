# Reads a timeline that has no paradox, and prints the traveller's last year.
# Its fault: an alternator empties the later years only when it is used, and not when he lives past it again.

BEGIN { year = 0 }
{
  for (i = 1; i <= NF; i++) {
    if ($i == "A") {
      for (start in teleporter) if (start + 0 > year) delete teleporter[start]
      is_fresh = 1
    } else if ($i ~ /^T/) {
      jump = substr($i, 2) + 0
      if (jump == 0) continue
      if (!is_fresh) teleporter[year] = year + jump
      year += jump
      is_fresh = 0
    } else {
      for (lived = 0; lived < $i + 0; lived++) {
        year++
        if (year in teleporter) year = teleporter[year]
        is_fresh = 0
      }
    }
  }
}
END { print year }
