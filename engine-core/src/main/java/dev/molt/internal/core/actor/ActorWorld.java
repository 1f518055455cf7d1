package dev.molt.internal.core.actor;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.Component;
import dev.molt.Input;
import dev.molt.Ticker;
import dev.molt.World;
import dev.molt.internal.core.property.Scope;
import dev.molt.internal.core.script.CallCursor;
import java.util.Set;

/**
 * What actors and slots need from their world. The interface keeps this package independent of the packages above it.
 */
public interface ActorWorld extends World {
    ActorRegistry actors();

    PoolRegistry pools();

    Lifecycle lifecycle();

    Faults faults();

    CallCursor cursor();

    Ticker ticker();

    Input input();

    /**
     * Returns the scope that converts references to actors and components to JSON and back, using this world's actor
     * ids.
     */
    Scope scope();

    /**
     * Implements the default {@code Component.deserialize}: sets the target's properties from the data, except those
     * named in {@code leftAlone}.
     */
    void readProperties(Slot slot, Component target, ObjectNode data, Set<String> leftAlone);
}
