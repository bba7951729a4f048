# Reads a board, and prints whether it can be solved.
# Its fault: on a board of even width, the row of the blank counts too.

{ for (i = 1; i <= NF; i++) if ($i ~ /^[0-9]+$/) tile[++count] = $i + 0 }
END {
  for (a = 1; a <= count; a++) for (b = a + 1; b <= count; b++) inversions += tile[a] > tile[b]
  print (inversions % 2 == 0 ? "true" : "false")
}
