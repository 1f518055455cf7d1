package dev.molt.internal.core.script;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.stream.Collectors;

/** In a shipped jar, the game's classes lie among its libraries', so {@code molt build} lists them. */
final class ShippedClasses {
    /** Empty outside a shipped jar. */
    static final Set<String> NAMES = read();

    private ShippedClasses() {}

    private static Set<String> read() {
        try (InputStream in = ShippedClasses.class.getResourceAsStream("/" + ScriptOrigin.CLASS_LIST)) {
            return in == null
                    ? Set.of()
                    : new String(in.readAllBytes(), StandardCharsets.UTF_8)
                            .lines()
                            .collect(Collectors.toUnmodifiableSet());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
