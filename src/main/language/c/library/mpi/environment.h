/* Starting, ending and asking about the machine. */
int $thread_level = MPI_THREAD_SINGLE;

int MPI_Init(int *argc, char ***argv) {
  if ($mpi_stage != $NOT_STARTED) $fail("mpi-lifecycle", "MPI is initialized a second time");
  $mpi_stage = $STARTED;
  return MPI_SUCCESS;
}

int MPI_Init_thread(int *argc, char ***argv, int required, int *provided) {
  MPI_Init(argc, argv);
  $enter();
  if (required < MPI_THREAD_SINGLE || required > MPI_THREAD_MULTIPLE) $reject("%d is no thread level", required);
  return $answer(provided, $thread_level = required, "provided level");
}

int MPI_Finalize(void) {
  $enter();
  $require_no_active_request();
  // Once all have come here, whatever will ever be sent has been.
  $cell asked = $agree($communicator_of(MPI_COMM_WORLD), $open_destinations());
  $require_collectives_matched();
  $require_sends_matched(asked);
  $require_all_freed();
  $reclaim($ATTACHMENT);
  $mpi_stage = $FINALIZED;
  return MPI_SUCCESS;
}

void $mpi_exit(void) {
  if ($mpi_stage == $STARTED) $fail("mpi-lifecycle", "rank %d ends without calling MPI_Finalize", $PID);
}

int MPI_Abort(MPI_Comm comm, int code) { $fail("assertion", "MPI_Abort is called with the code %d", code); }

int MPI_Initialized(int *flag) {
  $current_call = __func__;
  return $answer(flag, $mpi_stage != $NOT_STARTED, "flag");
}

int MPI_Finalized(int *flag) {
  $current_call = __func__;
  return $answer(flag, $mpi_stage == $FINALIZED, "flag");
}

int MPI_Get_version(int *version, int *subversion) {
  $current_call = __func__;
  $answer(version, MPI_VERSION, "version");
  return $answer(subversion, MPI_SUBVERSION, "subversion");
}

int MPI_Get_processor_name(char *name, int *length) {
  $enter();
  $require_pointer(name, "name");
  $atomic { return $answer(length, strlen(strcpy(name, "node")), "length"); }
}

double MPI_Wtime(void) { return time(NULL); }

double MPI_Wtick(void) { return 1; }

/* An error is a violation whatever the handler. */
int MPI_Comm_set_errhandler(MPI_Comm comm, MPI_Errhandler handler) {
  $enter();
  $communicator_of(comm);
  if (handler != MPI_ERRORS_ARE_FATAL && handler != MPI_ERRORS_RETURN) $reject("the error handler is not valid");
  return MPI_SUCCESS;
}

int MPI_Error_string(int code, char *text, int *length) {
  $current_call = __func__;
  $require_pointer(text, "text");
  $atomic { return $answer(length, strlen(strcpy(text, code == MPI_SUCCESS ? "no error" : "error")), "length"); }
}

int MPI_Query_thread(int *provided) {
  $enter();
  return $answer(provided, $thread_level, "provided level");
}

int MPI_Alloc_mem(MPI_Aint size, MPI_Info info, void *result) {
  $enter();
  $require_pointer(result, "result");
  if (size < 0) $reject("the size is %ld, which is negative", size);
  *(void **)result = malloc(size);
  return MPI_SUCCESS;
}

int MPI_Free_mem(void *block) {
  $enter();
  free(block);
  return MPI_SUCCESS;
}
