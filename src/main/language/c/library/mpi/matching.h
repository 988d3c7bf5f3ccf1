/*
 * Which send goes with which receive. A send posts its message at once. A receive posts a notice to its source, so
 * both sides see the same two sequences and pair them alike, each when it needs to know. Neither ever has to answer
 * the other, so a program without wildcards has one behaviour.
 *
 * A wildcard receive gives its notice only when it has chosen a message. A receive behind it that could take the
 * same messages holds its own notice back until then.
 */
typedef struct { int tag; $contents data; int $context, $source, $line, $ready; const char *$call; $cell $token; } $message;
typedef struct { int ready_for_tag, $context; } $notice;

/* In place of a context. */
#define $LAST_NOTICE (-2147483647)

/* `peer` is a pid. */
typedef struct { int peer, context, tag; } $envelope;
typedef struct { $envelope envelope; $message message; int time; } $arrival;
typedef struct { $envelope envelope; MPI_Request request; int time, noticed; } $open_receive;
typedef struct { $envelope envelope; MPI_Request request; long buffered; int line; const char *call; } $open_send;

/* What has found no partner yet, oldest first. */
$cell $open_receives, $arrivals, $open_sends, $notices;

#define $READY_MODE ($mentioned(MPI_Rsend) || $mentioned(MPI_Irsend) || $mentioned(MPI_Rsend_init))

/* Counts the receives that are posted, but only in a program that uses ready mode. */
int $receive_clock;

int $overlap($envelope a, $envelope b) {
  return a.context == b.context && (a.peer == b.peer || a.peer == MPI_ANY_SOURCE || b.peer == MPI_ANY_SOURCE) &&
         (a.tag == b.tag || a.tag == MPI_ANY_TAG || b.tag == MPI_ANY_TAG);
}

/* Takes any list of records that begin with an envelope. Returns -1 if none overlaps. */
int $first_overlap($cell records, $envelope envelope) {
  for (int i = 0; i < $length(records); i++) {
    if ($overlap($at($envelope, records, i), envelope)) return i;
  }
  return -1;
}

/* The arrival from `pid` that a receive could take, if it stands behind so many open ones. Else -1. */
int $candidate($envelope wanted, int pid, int behind) {
  wanted.peer = pid;
  int index = $first_overlap($arrivals, wanted);
  if (index < 0) return -1;
  int rival = $first_overlap($open_receives, $at($envelope, $arrivals, index));
  return rival >= 0 && rival < behind ? -1 : index;
}

void $give_notice($envelope envelope) { $post((($notice){envelope.tag, envelope.context}), envelope.peer, $NOTICES); }

void $match(int position, int index) {
  $open_receive receive = $at($open_receive, $open_receives, position);
  $arrival arrival = $at($arrival, $arrivals, index);
  $open_receives = $without($open_receives, position);
  $arrivals = $without($arrivals, index);
  if (arrival.message.$ready && arrival.time < receive.time) {
    $fail("mpi-lifecycle", "rank %d calls %s on line %d before its receive is posted", arrival.envelope.peer,
          arrival.message.$call, arrival.message.$line);
  }
  $accept(receive.request, arrival.message);
  if (!receive.noticed) $give_notice(arrival.envelope);
}

int $is_held_back(int position, $envelope envelope) {
  for (int i = 0; i < position; i++) {
    $open_receive earlier = $at($open_receive, $open_receives, i);
    if (!earlier.noticed && $overlap(earlier.envelope, envelope)) return 1;
  }
  return 0;
}

/* Does all that takes no choice. */
void $settle_receives(void) {
  for (int i = 0; i < $length($open_receives); i++) {
    $open_receive receive = $at($open_receive, $open_receives, i);
    if (receive.envelope.peer == MPI_ANY_SOURCE) continue;
    int index = $candidate(receive.envelope, receive.envelope.peer, i);
    if (index >= 0) {
      $match(i--, index);
    } else if (!receive.noticed && !$is_held_back(i, receive.envelope)) {
      receive.noticed = 1;
      $open_receives = $with($open_receives, i, $box(receive));
      $give_notice(receive.envelope);
    }
  }
}

/* Returns the sender. */
int $hear_message(int pid) {
  $message message;
  if (pid == MPI_ANY_SOURCE) $recv(message, $any pid, $MESSAGES);
  else $recv(message, pid, $MESSAGES);
  $arrival arrival = {{pid, message.$context, message.tag}, message, $receive_clock};
  $push($arrivals, $box(arrival));
  $settle_receives();
  return pid;
}

void $hear_notice(int pid) {
  $notice notice;
  $recv(notice, pid, $NOTICES);
  $envelope envelope = {pid, notice.$context, notice.ready_for_tag};
  int index = $first_overlap($open_sends, envelope);
  if (index >= 0) $open_sends = $without($open_sends, index);
  else $push($notices, $box(envelope));
}

void $post_receive($envelope envelope, MPI_Request request) {
  if ($READY_MODE) {
    for (int pid = 0; pid < $RANKS; pid++) {
      while ($nempty(pid, $MESSAGES)) $hear_message(pid);
    }
    $receive_clock++;
  }
  $push($open_receives, $box((($open_receive){envelope, request, $receive_clock})));
  $settle_receives();
}

void $post_send($open_send send, $message message) {
  int index = $first_overlap($notices, send.envelope);
  if (index >= 0) $notices = $without($notices, index);
  else $push($open_sends, $box(send));
  $post(message, send.envelope.peer, $MESSAGES);
}

/* Its place among the unmatched sends to its destination, from 1. It is 0 once it is matched. */
int $place_in_line(MPI_Request request, int pid) {
  int place = 0;
  for (int i = 0; i < $length($open_sends); i++) {
    $open_send send = $at($open_send, $open_sends, i);
    if (send.envelope.peer == pid) place++;
    if (send.request == request) return place;
  }
  return 0;
}

/* The ranks to which sends are open, as far as this one has heard. */
$cell $open_destinations(void) {
  $cell pids = 0;
  for (int i = 0; i < $length($open_sends); i++) pids = $including(pids, $at($envelope, $open_sends, i).peer);
  return pids;
}

/*
 * `asked` has each rank's open destinations, which answer with a last notice. To look whether a channel is empty
 * instead would make the search try every order of all the steps that send on it.
 */
void $require_sends_matched($cell asked) {
  for (int pid = 0; pid < $RANKS; pid++) {
    if ($index_of($item(asked, pid), $PID) >= 0) $give_notice(($envelope){pid, $LAST_NOTICE});
  }
  for (int i = 0; i < $length($item(asked, $PID)); i++) {
    $envelope last = {$item($item(asked, $PID), i), $LAST_NOTICE};
    while ($first_overlap($notices, last) < 0) $hear_notice(last.peer);
  }
  if ($length($open_sends) == 0) return;
  $open_send send = $at($open_send, $open_sends, 0);
  $fail("mpi-mismatch", "the message from %s on line %d to rank %d, with tag %d, is never received", send.call,
        send.line, send.envelope.peer, send.envelope.tag);
}
