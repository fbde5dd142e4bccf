#include <stdio.h>

int trial(void);

void say(const char *text) { fputs(text, stdout); }

int main(void) { return trial(); }
