package dev.molt.internal.editor.console;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The code page in which a Windows console delivers typed text. It differs from the output's once a program has set
 * only one of them, as PowerShell's {@code [Console]::OutputEncoding} does. JLine can ask only for the output's, and
 * the JDK gives the input's only from Java 25 on, so this runs {@code chcp}, which prints it.
 */
final class InputCodePage {
    private static final Pattern NUMBER = Pattern.compile("\\d+");

    private InputCodePage() {}

    static Charset charset() {
        try {
            // chcp must inherit this process's standard input, as that is how it finds the console to report on.
            Process chcp = new ProcessBuilder(System.getenv("SystemRoot") + "\\System32\\chcp.com")
                    .redirectInput(ProcessBuilder.Redirect.INHERIT)
                    .redirectErrorStream(true)
                    .start();
            return namedIn(new String(chcp.getInputStream().readAllBytes(), StandardCharsets.ISO_8859_1));
        } catch (IOException noChcp) {
            return StandardCharsets.UTF_8;
        }
    }

    /** Reads a line such as {@code Active code page: 437}, in any language. Page 65001 and unknown ones give UTF-8. */
    static Charset namedIn(String printed) {
        // Try a charset name such as "ms932" before "cp932". For East Asian code pages, the JDK's "cp" names mean IBM's
        // variants, and not those of Windows.
        return NUMBER.matcher(printed)
                .results()
                .flatMap(page -> Stream.of("ms" + page.group(), "cp" + page.group()))
                .filter(Charset::isSupported)
                .map(Charset::forName)
                .findFirst()
                .orElse(StandardCharsets.UTF_8);
    }
}
