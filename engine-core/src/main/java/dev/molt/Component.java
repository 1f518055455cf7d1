package dev.molt;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.core.actor.Slot;
import org.jspecify.annotations.Nullable;

/**
 * The base class of scripts. A script is a concrete subclass with a no-argument constructor, and an actor holds at most
 * one component of each script.
 *
 * <p>Every hook runs on the game thread. A component whose hook throws is suspended until its script is reloaded; the
 * rest of the world plays on.
 *
 * <p>A reload keeps a component's fields, and does not run its constructor again. A patch keeps the instance itself,
 * and a swap copies the fields into an instance of the new class. The constructor cannot use {@link #actor()}, and Molt
 * may also call it for a throwaway instance, to read the fields' first values. So put side effects in
 * {@link #onCreated}.
 */
public abstract class Component {
    /** Written by the engine when the component is attached. */
    private @Nullable Slot slot;

    protected Component() {}

    /** Called once when attached, with properties and references loaded; in edit mode too. */
    public void onCreated() {}

    /** Called once per play, before this component's first {@link #update}. */
    public void start() {}

    /**
     * Called each frame of play.
     *
     * @param dt the frame's length in seconds, times the {@linkplain World#setTimeScale time scale}. That length is
     *     {@code 1 / tickRate}, or whatever a host passes to {@link dev.molt.host.Engine#tick}
     */
    public void update(float dt) {}

    /** Called each frame of play, after every {@link #update} and the ticker. */
    public void lateUpdate(float dt) {}

    /** Called whenever a picture is wanted, in edit mode too. It should not change the game. */
    public void draw(Canvas canvas) {}

    /** Called on a started component when play ends, or when it is removed during play. */
    public void onStopped() {}

    /** Called once when removed; in edit mode too. */
    public void onDestroyed() {}

    /** Called in the old code, before a reload of this script or of one that it uses. */
    public void beforeReload() {}

    /**
     * Called in the new code, once the reload has updated all fields and references. After a patch, {@code this} is the
     * object that got {@link #beforeReload}; after a swap, it is its replacement. If the reload fails and is rolled
     * back, it is called in the old code.
     */
    public void afterReload() {}

    /**
     * Whether this component keeps running while {@link World#setPaused the game is paused}, as a pause menu must. Molt
     * calls this in each paused frame.
     */
    public boolean runsWhilePaused() {
        return false;
    }

    /**
     * Builds this component's panel in the inspector. The default shows every property. An override may call
     * {@code ui.defaults()} for that, and add its own widgets.
     */
    public void editor(Inspector ui) {
        ui.defaults();
    }

    /** Returns this component's data as JSON, for scene files and undo. The default writes every property. */
    public ObjectNode serialize() {
        return attached().writeProperties(this);
    }

    /**
     * Loads data that {@link #serialize} returned. The default sets each property that {@code data} has a value for.
     * During a reload, it skips the fields whose values the reload has already carried over.
     */
    public void deserialize(ObjectNode data) {
        attached().readProperties(this, data);
    }

    public final Actor actor() {
        return attached().actor();
    }

    public final World world() {
        return attached().actor().world();
    }

    public final Ticker ticker() {
        return attached().actor().world().ticker();
    }

    public final Input input() {
        return attached().actor().world().input();
    }

    public final boolean enabled() {
        return slot == null || slot.enabled();
    }

    /** A disabled component skips {@code start}, its updates, {@code draw}, and its timers and lerpers. */
    public final void setEnabled(boolean enabled) {
        attached().setEnabled(enabled);
    }

    private Slot attached() {
        if (slot == null) {
            throw new IllegalStateException(getClass().getSimpleName()
                    + " is not attached to an actor yet. Move this call from the constructor to onCreated().");
        }
        return slot;
    }
}
