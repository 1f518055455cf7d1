package dev.molt.internal.core.scene;

import dev.molt.internal.core.rewind.NotRewound;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The values of a prefab's component that one instance overrides.
 *
 * @param keys the names of the overridden properties. A property is always overridden as a whole
 * @param enabled whether the enabled flag is overridden, to either value
 */
@NotRewound
public record Overrides(Set<String> keys, boolean enabled) {
    public static final Overrides NONE = new Overrides(Set.of(), false);

    public boolean any() {
        return enabled || !keys.isEmpty();
    }

    public Overrides plus(Overrides more) {
        return new Overrides(
                Stream.concat(keys.stream(), more.keys.stream()).collect(Collectors.toUnmodifiableSet()),
                enabled || more.enabled);
    }

    public Overrides minus(Overrides less) {
        return new Overrides(
                keys.stream().filter(key -> !less.keys.contains(key)).collect(Collectors.toUnmodifiableSet()),
                enabled && !less.enabled);
    }

    public Overrides renamed(UnaryOperator<String> rename) {
        return new Overrides(keys.stream().map(rename).collect(Collectors.toUnmodifiableSet()), enabled);
    }
}
