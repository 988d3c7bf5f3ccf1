// The values that each collective gives, on three ranks.
#include <assert.h>
#include <mpi.h>
#include <stdlib.h>

#define WORLD MPI_COMM_WORLD

static int rank;

static void expect(const int *values, int a, int b, int c) { assert(values[0] == a && values[1] == b && values[2] == c); }

static void moving(void) {
  int mine = rank + 1, all[3] = {0}, row[3] = {rank, 10 + rank, 20 + rank}, ones[] = {1, 1, 1}, back[] = {2, 1, 0};
  MPI_Gather(&mine, 1, MPI_INT, rank == 1 ? all : NULL, 1, MPI_INT, 1, WORLD);
  MPI_Bcast(all, 3, MPI_INT, 1, WORLD);
  expect(all, 1, 2, 3);
  MPI_Allgatherv(&mine, 1, MPI_INT, all, ones, back, MPI_INT, WORLD);
  expect(all, 3, 2, 1);
  MPI_Scatter(all, 1, MPI_INT, &mine, 1, MPI_INT, 2, WORLD);
  assert(mine == 3 - rank);
  MPI_Scatterv(all, ones, back, MPI_INT, rank == 0 ? MPI_IN_PLACE : &mine, 1, MPI_INT, 0, WORLD);
  assert(mine == (rank == 0 ? 3 : rank + 1));
  MPI_Alltoall(row, 1, MPI_INT, all, 1, MPI_INT, WORLD);
  expect(all, 10 * rank, 10 * rank + 1, 10 * rank + 2);
  MPI_Alltoall(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, all, 1, MPI_INT, WORLD);
  expect(all, rank, 10 + rank, 20 + rank);
  MPI_Allgather(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, all, 1, MPI_INT, WORLD);
  expect(all, 0, 11, 22);
}

static void append_digits(void *in, void *inout, int *length, MPI_Datatype *type) {
  int *left = in, *right = inout;
  for (int i = 0; i < *length; i++) {
    int shift = 10;
    while (shift <= right[i]) shift *= 10;
    right[i] += shift * left[i];
  }
}

static void reducing(void) {
  int mine = rank + 2, result = -1, row[3] = {1, rank, 5};
  MPI_Reduce(&mine, &result, 1, MPI_INT, MPI_PROD, 2, WORLD);
  assert(result == (rank == 2 ? 24 : -1));
  MPI_Scan(&mine, &result, 1, MPI_INT, MPI_SUM, WORLD);
  assert(result == (rank + 1) * (rank + 4) / 2);
  MPI_Exscan(&mine, &result, 1, MPI_INT, MPI_MAX, WORLD);
  assert(result == (rank == 0 ? 2 : rank + 1));
  MPI_Reduce_scatter_block(row, &result, 1, MPI_INT, MPI_SUM, WORLD);
  assert(result == (rank == 2 ? 15 : 3));
  MPI_Allreduce(MPI_IN_PLACE, row, 3, MPI_INT, MPI_BXOR, WORLD);
  expect(row, 1, 3, 5);

  struct { double value; int index; } entry = {rank ? 2.5 : 1, rank}, best;
  MPI_Allreduce(&entry, &best, 1, MPI_DOUBLE_INT, MPI_MAXLOC, WORLD);
  assert(best.value == 2.5 && best.index == 1);

  MPI_Op digits;
  MPI_Op_create(append_digits, 0, &digits);
  MPI_Allreduce(&mine, &result, 1, MPI_INT, digits, WORLD);
  assert(result == 234);
  MPI_Op_free(&digits);
}

static void overlapping(void) {
  int first = rank, second = rank;
  float half = 0.5f, sum;
  MPI_Request requests[2];
  MPI_Ibcast(&first, 1, MPI_INT, 1, WORLD, &requests[0]);
  MPI_Ibcast(&second, 1, MPI_INT, 2, WORLD, &requests[1]);
  MPI_Allreduce(&half, &sum, 1, MPI_FLOAT, MPI_SUM, WORLD);
  MPI_Wait(&requests[rank % 2], MPI_STATUS_IGNORE);
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  assert(first == 1 && second == 2 && sum == 1.5f);
}

int main(void) {
  MPI_Init(NULL, NULL);
  MPI_Comm_rank(WORLD, &rank);
  moving();
  reducing();
  overlapping();
  MPI_Finalize();
}
