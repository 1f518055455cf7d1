package dev.molt.internal.core.input;

import dev.molt.Camera;
import dev.molt.Input;
import dev.molt.MoltException;
import dev.molt.host.RumbleListener;
import dev.molt.internal.core.keys.Actions;
import dev.molt.internal.core.keys.KeyNames;
import dev.molt.internal.core.keys.KeySet;
import dev.molt.internal.core.keys.PadNames;
import dev.molt.internal.core.rewind.NotRewound;
import dev.molt.internal.core.rewind.Rewound;
import dev.molt.internal.core.script.CatchUp;
import java.util.List;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/**
 * Implements {@link Input}. Events are collected in {@link #pending} between frames, and scripts see them from the
 * start of the next frame.
 */
@Rewound
public final class LiveInput implements Input {
    private final CatchUp catchUp;
    private final PendingInput pending = new PendingInput();
    private final InputDemand demand = new InputDemand();

    @NotRewound
    private volatile RumbleListener motors = (pad, strength, seconds) -> {};

    /** The actions as molt.json gives them. {@link #bound} has them with the changes that {@link #bind} has made. */
    private Actions declared;

    private Actions bound;

    private KeySet held = KeySet.NONE;
    private KeySet pressed = KeySet.NONE;
    private KeySet released = KeySet.NONE;
    private KeySet consumed = KeySet.NONE;
    private final Vector2f mouse = new Vector2f();
    private final Vector2f mouseInView = new Vector2f();
    private AxisValues axes = AxisValues.AT_REST;
    private float wheel;
    private String typed = "";

    public LiveInput(Actions actions, CatchUp catchUp) {
        this.catchUp = catchUp;
        declared = actions;
        bound = actions;
    }

    public PendingInput pending() {
        return pending;
    }

    public InputDemand demand() {
        return demand;
    }

    /** Sets what shakes the gamepads. Safe on any thread. */
    public void onRumble(RumbleListener listener) {
        motors = listener;
    }

    public Actions declaredActions() {
        return declared;
    }

    public Actions boundActions() {
        return bound;
    }

    /**
     * Applies molt.json's actions. An action keeps the keys that a script gave it with {@link #bind}, unless its keys
     * in molt.json have changed since the last call.
     */
    public void declare(Actions actions) {
        bound = bound.edited(declared, actions);
        declared = actions;
    }

    public void beginFrame(Camera camera) {
        demand.beginFrame(!catchUp.isSecondRun());
        camera.viewToWorld(pending.mouseInView, mouse);
        takePending();
    }

    public void clear() {
        pending.clear();
        takePending();
        resetBindings();
    }

    private void takePending() {
        held = pending.held;
        pressed = pending.wentDown;
        released = pending.cameUp;
        consumed = KeySet.NONE;
        mouseInView.set(pending.mouseInView);
        axes = pending.axes;
        wheel = pending.wheel;
        typed = pending.typed;
        pending.dropEvents();
    }

    @Override
    public boolean down(String keyOrAction) {
        List<Integer> keys = read(keyOrAction);
        return anyIn(held, keys) || anyIn(pressed, keys);
    }

    @Override
    public boolean pressed(String keyOrAction) {
        List<Integer> keys = read(keyOrAction);
        return anyIn(pressed, keys) && !anyStaysDown(keys);
    }

    @Override
    public boolean released(String keyOrAction) {
        List<Integer> keys = read(keyOrAction);
        return anyIn(released, keys) && !anyStaysDown(keys);
    }

    @Override
    public @Nullable String pressedKey() {
        demand.noteRead(InputDemand.ANY_KEY);
        return pressed.isEmpty()
                ? null
                : pressed.minus(consumed).names().stream()
                        .filter(key -> !PadNames.isConnection(key))
                        .findFirst()
                        .orElse(null);
    }

    @Override
    public Vector2fc mouse() {
        return mouse;
    }

    @Override
    public Vector2fc mouseInView() {
        return mouseInView;
    }

    @Override
    public float wheel() {
        demand.noteRead(InputDemand.WHEEL);
        return wheel;
    }

    @Override
    public String typed() {
        demand.noteRead(InputDemand.TEXT);
        return typed;
    }

    @Override
    public float axis(String name) {
        return axes.get(PadNames.axisIndexOf(name));
    }

    @Override
    public boolean padConnected(int pad) {
        return held.has(KeyNames.indexOf(PadNames.connection(pad)));
    }

    @Override
    public void rumble(int pad, double strength, double seconds) {
        if (!(strength >= 0 && strength <= 1 && seconds >= 0)) {
            throw new MoltException("A pad cannot rumble with strength " + strength + " for " + seconds
                    + " seconds. Give a strength from 0 to 1, and zero or more seconds.");
        }
        if (padConnected(pad) && !catchUp.isSecondRun()) {
            motors.rumble(pad, strength, seconds);
        }
    }

    @Override
    public List<String> actions() {
        return bound.names();
    }

    @Override
    public List<String> keys(String action) {
        return bound.keysOf(action);
    }

    @Override
    public void bind(String action, String... keys) {
        bound = bound.rebound(action, List.of(keys));
    }

    @Override
    public void resetBindings() {
        bound = declared;
    }

    @Override
    public void consume(String keyOrAction) {
        List<Integer> keys = bound.resolve(keyOrAction);
        for (int i = 0; i < keys.size(); i++) {
            int key = keys.get(i);
            // Skip a key that is neither held nor just pressed or released, as there is nothing to consume. Adding to
            // the set allocates, and a menu may consume the same keys in every frame.
            if (held.has(key) || pressed.has(key) || released.has(key)) {
                consumed = consumed.with(key, true);
            }
        }
    }

    @Override
    public void consumeAxis(String name) {
        axes = axes.with(PadNames.axisIndexOf(name), 0);
    }

    @Override
    public void consumeTyped() {
        typed = "";
    }

    @Override
    public void consumeWheel() {
        wheel = 0;
    }

    // These loops use an index, because an iterator would be allocated each time that a script asks about a key.

    private List<Integer> read(String keyOrAction) {
        List<Integer> keys = bound.resolve(keyOrAction);
        for (int i = 0; i < keys.size(); i++) {
            demand.noteRead(keys.get(i));
        }
        return keys;
    }

    private boolean anyIn(KeySet set, List<Integer> keys) {
        for (int i = 0; i < keys.size(); i++) {
            if (set.has(keys.get(i)) && !consumed.has(keys.get(i))) {
                return true;
            }
        }
        return false;
    }

    /** Whether one of the keys has been down without a break since the previous frame. */
    private boolean anyStaysDown(List<Integer> keys) {
        for (int i = 0; i < keys.size(); i++) {
            if (held.has(keys.get(i)) && !pressed.has(keys.get(i))) {
                return true;
            }
        }
        return false;
    }
}
