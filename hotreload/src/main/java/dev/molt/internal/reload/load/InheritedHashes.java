package dev.molt.internal.reload.load;

import dev.molt.internal.core.chance.ScriptChance;
import dev.molt.internal.core.jdk.IdentityHashes;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The identity hashes that a new loader's classes and enum constants take over from their predecessors, so that hash
 * tables still find them. One without a predecessor is hashed by its name. Safe on any thread.
 */
public final class InheritedHashes {
    private final Map<String, Integer> byName = new ConcurrentHashMap<>();

    /** Sets the identity hash that the class, or the enum constant {@code class.name}, will get when it is created. */
    public void put(String name, int hash) {
        byName.put(name, hash);
    }

    public void giveTo(Enum<?> constant) {
        give(constant, ScriptLoader.internalName(constant.getDeclaringClass()) + "." + constant.name());
    }

    void giveTo(Class<?> type) {
        give(type, ScriptLoader.internalName(type));
    }

    private void give(Object object, String name) {
        Integer hash = byName.remove(name);
        if (hash != null) {
            IdentityHashes.give(object, hash);
        } else {
            ScriptChance.hashByName(object);
        }
    }
}
