// The least that an external agent can do: it answers with the first legal move.
#include <stdio.h>
#include <string.h>

int main(void) {
  char* line = NULL;
  size_t size = 0;
  while (getline(&line, &size, stdin) > 0) {
    const char* move = strchr(strstr(line, "\"legal\":"), '[') + 2;
    printf("%.*s\n", (int)strcspn(move, "\""), move);
    fflush(stdout);
  }
}
