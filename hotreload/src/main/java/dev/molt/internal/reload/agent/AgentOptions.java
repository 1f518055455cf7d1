package dev.molt.internal.reload.agent;

import java.io.File;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the flag tells the agent, as the text after {@code -javaagent:molt-agent.jar=}.
 *
 * @param sources the source folders, or none to have them found at each launch
 * @param libraries the jars that only the compiler needs, such as those with annotations
 */
public record AgentOptions(Path project, List<Path> sources, List<Path> libraries) {
    private static final String LIBRARY = "lib=";

    public static AgentOptions parse(@Nullable String text) {
        List<String> words = List.of(Objects.requireNonNullElse(text, "").split(",", -1));
        Path project = decode(words.get(0)).toAbsolutePath();
        List<Path> sources = new ArrayList<>();
        List<Path> libraries = new ArrayList<>();
        for (String word : words.subList(1, words.size())) {
            boolean isLibrary = word.startsWith(LIBRARY);
            (isLibrary ? libraries : sources)
                    .add(project.resolve(decode(isLibrary ? word.substring(LIBRARY.length()) : word))
                            .normalize());
        }
        return new AgentOptions(project, sources, libraries);
    }

    /**
     * Returns the options in the form that {@link #parse} reads. The text has no space, quote or backslash, so that it
     * survives a shell and a build script.
     */
    public String text() {
        return Stream.of(
                        Stream.of(encode(project)),
                        sources.stream().map(AgentOptions::encode),
                        libraries.stream().map(library -> LIBRARY + encode(library)))
                .flatMap(words -> words)
                .collect(Collectors.joining(","));
    }

    private static String encode(Path path) {
        return URLEncoder.encode(path.toString().replace(File.separatorChar, '/'), StandardCharsets.UTF_8)
                .replace("%2F", "/")
                .replace("%3A", ":")
                .replace("*", "%2A");
    }

    private static Path decode(String word) {
        return Path.of(URLDecoder.decode(word, StandardCharsets.UTF_8));
    }
}
