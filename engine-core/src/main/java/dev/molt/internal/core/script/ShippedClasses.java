package dev.molt.internal.core.script;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** In a shipped jar, the game's classes lie among its libraries', so {@code molt build} lists them. */
public final class ShippedClasses {
    /** Empty outside a shipped game. */
    static final Set<String> NAMES = ConcurrentHashMap.newKeySet();

    static {
        try (InputStream in = ShippedClasses.class.getResourceAsStream("/" + ScriptOrigin.CLASS_LIST)) {
            if (in != null) {
                include(new String(in.readAllBytes(), StandardCharsets.UTF_8)
                        .lines()
                        .toList());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private ShippedClasses() {}

    /** For a game that a host has in another class loader than the engine's. */
    public static void include(Collection<String> names) {
        NAMES.addAll(names);
    }
}
