// Stands in for gcc.exe and g++.exe under Wine, and hands its arguments to the MinGW of the host.
// Wine cannot wait for a program of the host, so the two talk through files. See `compile`.
#include <stdio.h>
#include <windows.h>

#define LONGEST 4096

static FILE *open_in(const wchar_t *folder, const wchar_t *name, const wchar_t *mode) {
    wchar_t path[LONGEST];
    swprintf(path, LONGEST, L"%ls\\%ls", folder, name);
    return _wfopen(path, mode);
}

static void forward(const wchar_t *folder, const wchar_t *name, FILE *to) {
    FILE *from = open_in(folder, name, L"rb");
    for (int byte = 0; (byte = fgetc(from)) != EOF;) fputc(byte, to);
    fclose(from);
}

int wmain(int count, wchar_t **words) {
    wchar_t folder[LONGEST], here[LONGEST], command[LONGEST];
    swprintf(folder, LONGEST, L"%ls\\%lu-%llu", _wgetenv(L"COMPILER_SPOOL"), GetCurrentProcessId(), GetTickCount64());
    CreateDirectoryW(folder, NULL);
    GetCurrentDirectoryW(LONGEST, here);

    FILE *request = open_in(folder, L"request", L"wb");
    for (int place = -1; place < count; place++) {
        char word[LONGEST];
        const int size = WideCharToMultiByte(CP_UTF8, 0, place < 0 ? here : words[place], -1, word, LONGEST, NULL, NULL);
        fwrite(word, 1, size, request);
    }
    fclose(request);

    STARTUPINFOW startup = {.cb = sizeof startup};
    PROCESS_INFORMATION process;
    swprintf(command, LONGEST, L"compile \"%ls\"", folder);
    if (!CreateProcessW(_wgetenv(L"COMPILER_SCRIPT"), command, NULL, NULL, FALSE, DETACHED_PROCESS, NULL, NULL, &startup, &process)) return 2;

    FILE *status = NULL;
    while ((status = open_in(folder, L"status", L"rb")) == NULL) Sleep(5);
    forward(folder, L"out", stdout);
    forward(folder, L"err", stderr);
    return fgetc(status) - '0';
}
