package dev.molt.hook;

import dev.molt.Actor;
import dev.molt.Component;
import dev.molt.internal.core.actor.LiveActor;
import java.util.List;
import java.util.Map;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/**
 * A cache of something about many actors, such as a spatial hash. {@link dev.molt.World#index} calls these methods to
 * bring it up to date before each use. They must only read the game.
 *
 * <p>Scripts write fields and vectors directly, so Molt knows which actors <em>may</em> have changed, and not which
 * did. Compare each with what the index holds. A <em>pass</em> is one script's {@code update} or {@code lateUpdate} on
 * all its components, or a frame's {@code start} calls, its ticker callbacks, or the drawing of a picture.
 */
public interface ActorIndex {
    /**
     * Brings the whole index up to date. Anything may have changed, including which components exist. It is called at
     * the index's first use in each pass (see the class comment), and at every use outside a pass.
     */
    void refreshAll();

    /**
     * This actor or its components may have changed since the last use: one of its components has been running, or a
     * script has called its {@code position}, {@code scale} or {@code get}, or has moved, turned or reparented it. Its
     * children are not reported. A write through a reference that another actor's script has kept is reported only
     * for the {@link #watchedVectors}, and otherwise shows at the next {@link #refreshAll}.
     */
    void refresh(Actor actor);

    /** The component was attached since the last use. Such calls come in the order of attaching. */
    void added(Component component);

    /** The component was removed since the last use, alone or with its actor. */
    void removed(Component component);

    /**
     * The vectors that the index reads, in an {@link java.util.IdentityHashMap}, each with the actors to {@link #refresh}
     * once a script has written it. Molt asks at each use within a pass, after the other calls, and looks up each vector
     * that a script writes until the pass ends. Only scripts that Molt has compiled report their writes. A write to an
     * actor's position may be reported for that actor alone, even if the map lists others too.
     */
    default Map<Vector2fc, List<Actor>> watchedVectors() {
        return Map.of();
    }

    /**
     * The actor's scale vector, for {@link #watchedVectors}, or null while it has none. Unlike {@link Actor#scale}, this
     * does not create one, which would change the game's state.
     */
    static @Nullable Vector2fc scaleOf(Actor actor) {
        return ((LiveActor) actor).existingScale();
    }
}
