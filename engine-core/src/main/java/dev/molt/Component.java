package dev.molt;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.core.actor.Slot;
import org.jspecify.annotations.Nullable;

/**
 * The base class of scripts. A script is a concrete subclass with a no-argument constructor, and an actor holds at
 * most one component of each script.
 *
 * <p>Every hook runs on the game thread. A component whose hook throws is suspended until its script is reloaded;
 * the rest of the world plays on. The constructor runs again at each reload and cannot use {@link #actor()}.
 */
public abstract class Component {
    /** Written by the engine when the component is attached. */
    private @Nullable Slot slot;

    protected Component() {}

    /** Called once when attached, with properties and references loaded; in edit mode too. */
    public void onCreated() {}

    /** Called once per play, before this component's first {@link #update}. */
    public void start() {}

    /** Called each frame of play; {@code dt} is {@code 1 / tickRate} seconds. */
    public void update(float dt) {}

    /** Called each frame of play, after every {@link #update} and the ticker. */
    public void lateUpdate(float dt) {}

    /** Called whenever a picture is wanted, in edit mode too. It should not change the game. */
    public void draw(Canvas canvas) {}

    /** Called on a started component when play ends, or when it is removed during play. */
    public void onStopped() {}

    /** Called once when removed; in edit mode too. */
    public void onDestroyed() {}

    /** Called on the old instance before its state is carried to new code. */
    public void beforeReload() {}

    /** Called on the new instance once every reference is mended, or on the old one if the reload was undone. */
    public void afterReload() {}

    /** Whether this component goes on while {@link World#setPaused the game is paused}. Asked each paused frame. */
    public boolean runsWhilePaused() {
        return false;
    }

    /** Describes this component's editor. An override may call {@code ui.defaults()}, and add widgets beside it. */
    public void editor(Inspector ui) {
        ui.defaults();
    }

    /** What scenes and undo store for this component. The default holds every property. */
    public ObjectNode serialize() {
        return attached().writeProperties(this);
    }

    /**
     * Takes up what {@link #serialize} gave. The default sets the properties that {@code data} names; during a
     * reload it leaves alone the fields that were carried over.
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

    /** A disabled component skips {@code start}, its updates, {@code draw} and its bindings. */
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
