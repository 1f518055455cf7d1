package dev.molt.internal.core.script;

import dev.molt.Component;
import dev.molt.MoltException;
import dev.molt.internal.core.report.Wording;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one place where a world gets its scripts. A script's name is its fully qualified class name, with a dot before a
 * nested class, as in {@code game.Door.Lock}.
 */
public interface ScriptList {
    Collection<String> names();

    @Nullable
    Script find(String fullName);

    /** Returns a map from each earlier name, as {@code @FormerName} gives it, to the script's present name. */
    default Map<String, String> formerNames() {
        return Map.of();
    }

    /** Looks up any class that scripts can see by its binary name. Returns null if it is not found. */
    default @Nullable Class<?> classNamed(String binaryName) {
        return null;
    }

    /**
     * Returns a text that changes whenever the field's initializer is edited, so that callers can detect such an edit.
     */
    default String initializerOf(Field field) {
        return "";
    }

    /**
     * Returns the project's classes that are already initialized, so that reading their static fields runs no script
     * code.
     */
    default List<Class<?>> initializedClasses() {
        return List.of();
    }

    /** Switches to fresh classes of the same code, so that statics start afresh. The world is empty by then. */
    default void renew() {}

    /** Finds a script by its full, simple or former name. Returns null if none matches, and throws if several do. */
    default @Nullable Script lookUp(String name) {
        Script exact = StockScripts.NAMES.contains(name) ? StockScripts.find(name) : find(name);
        if (exact != null) {
            return exact;
        }
        List<String> matches = names().stream()
                .filter(full -> full.endsWith("." + name))
                .sorted()
                .toList();
        if (matches.size() > 1) {
            throw new MoltException("'" + name + "' is ambiguous. Use one of: " + String.join(", ", matches) + ".");
        }
        String found = matches.isEmpty() ? formerNames().get(name) : matches.get(0);
        return found != null ? find(found) : hasClaimed(name) ? null : StockScripts.find(name);
    }

    /**
     * Whether the project has a script of this simple name, even one that is deleted or does not compile just now. For
     * example, if the project's own {@code Sprite} does not compile, its saved values must not be loaded into Molt's
     * built-in {@code Sprite}.
     */
    default boolean hasClaimed(String simpleName) {
        return false;
    }

    /**
     * As {@link #lookUp}, for a name from saved data such as a scene file. The script may have moved to another package
     * since, so if nothing matches, this returns the only script with the same simple name, if there is one.
     */
    default @Nullable Script lookUpStored(String name) {
        Script script = lookUp(name);
        if (script != null || !name.contains(".")) {
            return script;
        }
        String simple = Script.simpleName(name);
        List<String> moved = names().stream()
                .filter(full -> Script.simpleName(full).equals(simple))
                .toList();
        return moved.size() == 1 ? find(moved.get(0)) : null;
    }

    /** As {@link #lookUpStored}, and null for a name that is ambiguous. */
    default @Nullable Script findStored(String name) {
        try {
            return lookUpStored(name);
        } catch (MoltException ambiguous) {
            return null;
        }
    }

    /**
     * Adds entries to {@code names} that map a script's former name to its current one. A file may have stored the
     * former name in three forms, and each gets an entry: as given, without its package, and prefixed with the script's
     * current package.
     */
    static void noteFormerName(Map<String, String> names, String former, String current) {
        names.put(former, current);
        names.putIfAbsent(Script.simpleName(former), current);
        names.putIfAbsent(current.substring(0, current.lastIndexOf('.') + 1) + former, current);
    }

    default String noSuchScript(String name) {
        return "there is no script '" + name + "'."
                + Wording.suggest(
                        Script.simpleName(name),
                        Stream.concat(
                                        names().stream(),
                                        StockScripts.NAMES.stream()
                                                .filter(stock -> !hasClaimed(Script.simpleName(stock))))
                                .map(Script::simpleName)
                                .distinct()
                                .sorted()
                                .toList());
    }

    /**
     * Returns the {@link Script} for a component class that game code adds to an actor. Throws if the class is an old
     * version that a reload has replaced.
     */
    default Script scriptOf(Class<? extends Component> type) {
        String name = Script.nameOf(type.getName());
        Script listed = StockScripts.defines(type) ? StockScripts.find(name) : find(name);
        if (listed != null && listed.type() == type) {
            return listed;
        }
        if (type.getClassLoader() instanceof ScriptOrigin) {
            throw new MoltException(
                    type.getName() + " is not one of the project's current scripts, so it cannot be added.");
        }
        return Script.of(type, PlainLoop::new);
    }
}
