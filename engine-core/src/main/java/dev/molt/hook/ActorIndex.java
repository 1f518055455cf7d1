package dev.molt.hook;

import dev.molt.Actor;
import dev.molt.Component;
import java.util.List;
import java.util.Map;
import org.joml.Vector2fc;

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
     * Updates the index for an actor that may have changed since the index was last used. Molt calls this if one of the
     * actor's components has run, or if a script has moved, turned or reparented the actor, or called its
     * {@code position}, {@code scale} or {@code get}. It is not called for the actor's children.
     *
     * <p>If another actor's script changes this one through a reference that it kept from earlier, Molt notices only
     * for the {@link #watchedVectors}. Other such changes show at the next {@link #refreshAll}.
     */
    void refresh(Actor actor);

    /** Called for each component that was attached since the index was last used, in the order of attaching. */
    void added(Component component);

    /** Called for each component that was removed since the index was last used, alone or with its actor. */
    void removed(Component component);

    /**
     * Returns an {@link java.util.IdentityHashMap} from each vector that the index reads to the actors that Molt should
     * {@link #refresh} after a script writes to that vector. Molt calls this each time that it has brought the index up
     * to date during a pass, such as one script's {@code update} calls, and watches the vectors until the pass ends.
     *
     * <p>Only scripts that Molt has compiled report their writes. A write to an actor's position may refresh that actor
     * alone, even if the map lists others too.
     */
    default Map<Vector2fc, List<Actor>> watchedVectors() {
        return Map.of();
    }
}
