/*
 * A call that waits lists the moves that could help it, makes one, and looks again. The first three kinds of move
 * receive from a process, and are the tags on its channel.
 */
enum { $MESSAGES, $NOTICES, $PARTS, $RESOLVE, $RETURN };
/* `$RESOLVE` has the position of an open receive for `pid`, and that of an arrival for `value`. */
typedef struct { int kind, pid, value; } $move;

/*
 * Only these let a program notice timing. Without them all executions compute the same, and one in which everything
 * waits as long as it may deadlocks if any does.
 */
#define $NOTICES_TIMING                                                                                              \
  ($mentioned(MPI_ANY_SOURCE) || $mentioned(MPI_Iprobe) || $mentioned(MPI_Waitany) || $mentioned(MPI_Waitsome) ||    \
   $mentioned(MPI_Test) || $mentioned(MPI_Testany) || $mentioned(MPI_Testsome) || $mentioned(MPI_Testall) ||         \
   $mentioned(MPI_Buffer_attach) || $READY_MODE)

/* From then on it matters to the rank how far the others have come. */
int $has_freed_send;

/* Whether a call that need not wait for others does so. */
int $chooses_to_wait(void) { return $POTENTIAL && (!($NOTICES_TIMING || $has_freed_send) || $choose(2)); }

/* Waiting by choice matters only if it lasts for ever. */
void $end_chosen_wait(void) {
  if ($POTENTIAL && $NOTICES_TIMING) $covered();
}

$cell $with_move($cell moves, int kind, int pid, int value) {
  return $including(moves, $box((($move){kind, pid, value})));
}

/* For each source, a move of that kind if its message has arrived, and else one that listens to it. */
$cell $with_sources($cell moves, $envelope wanted, $cell members, int behind, int kind) {
  for (int rank = 0; rank < $length(members); rank++) {
    int pid = $item(members, rank);
    if (wanted.peer != MPI_ANY_SOURCE && wanted.peer != pid) continue;
    int index = $candidate(wanted, pid, behind);
    moves = index < 0 ? $with_move(moves, $MESSAGES, pid, 0) : $with_move(moves, kind, behind, index);
  }
  return moves;
}

/* A sender may be waiting for a receive that has given no notice, so every call that waits serves those. */
$cell $with_wildcard_moves($cell moves) {
  for (int i = 0; $mentioned(MPI_ANY_SOURCE) && i < $length($open_receives); i++) {
    $open_receive receive = $at($open_receive, $open_receives, i);
    if (receive.noticed) continue;
    moves = $with_sources(moves, receive.envelope, $request_of(receive.request).members, i, $RESOLVE);
  }
  return moves;
}

void $resolve(int position, int index) {
  $match(position, index);
  $settle_receives();
}

/*
 * If all open receives are alike, the first takes a message as soon as it is heard. To leave it for later would only
 * repeat the executions in which it is heard later.
 */
void $resolve_at_once(int pid) {
  if ($length($open_receives) == 0) return;
  $envelope wanted = $at($envelope, $open_receives, 0);
  for (int i = 1; i < $length($open_receives); i++) {
    if (!$same($box($at($envelope, $open_receives, i)), $box(wanted))) return;
  }
  int index = wanted.peer == MPI_ANY_SOURCE ? $candidate(wanted, pid, 0) : -1;
  if (index >= 0) $resolve(0, index);
}

/* Then one receive from any process will do, which the search treats far better than a look at each channel. */
int $only_listens($cell moves) {
  for (int i = 0; i < $length(moves); i++) {
    if ($at($move, moves, i).kind != $MESSAGES) return 0;
  }
  return 1;
}

/* Blocks until a move is possible, and makes any such. Returns the move. */
$move $make_move($cell moves) {
  moves = $with_wildcard_moves(moves);
  $move move = $at($move, moves, 0);
  if ($length(moves) > 1 && $only_listens(moves)) return ($move){$MESSAGES, $hear_message(MPI_ANY_SOURCE)};
  if ($length(moves) > 1) $atomic {
    move = $at($move, moves, $choose($length(moves)));
    if (move.kind <= $PARTS) $await($nempty(move.pid, move.kind));
  }
  if (move.kind == $MESSAGES) $hear_message(move.pid);
  if (move.kind == $NOTICES) $hear_notice(move.pid);
  if (move.kind == $PARTS) $hear_part(move.pid);
  if (move.kind == $RESOLVE) $resolve(move.pid, move.value);
  return move;
}

/* The same, for a call that does not look at the arrivals itself. */
$move $advance($cell moves) {
  $move move = $make_move(moves);
  if (move.kind == $MESSAGES) $resolve_at_once(move.pid);
  return move;
}
