package dev.molt.internal.core.script;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The names of a built game's own classes. Its jar mixes them with the libraries' classes, so {@code molt build} writes
 * a list that tells them apart.
 */
public final class ShippedClasses {
    /** The binary names of the game's classes. It is empty unless a built game, or a program under the agent, runs. */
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

    public static List<String> names() {
        return List.copyOf(NAMES);
    }

    /**
     * Adds class names that no list beside the engine has: those of a built game that a host has loaded with another
     * class loader, or of a program that runs under the agent.
     */
    public static void include(Collection<String> names) {
        NAMES.addAll(names);
    }
}
