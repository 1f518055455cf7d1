package dev.molt.internal.core.input;

import dev.molt.Camera;
import dev.molt.Input;
import dev.molt.MoltException;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.rewind.Rewound;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector2f;
import org.joml.Vector2fc;

/**
 * Implements {@link Input}. Key and mouse events are collected between frames, and scripts see them from the start of
 * the next frame.
 */
@Rewound
public final class LiveInput implements Input {
    public static final List<String> KEYS = Stream.of(
                    Stream.of(
                            "left",
                            "right",
                            "up",
                            "down",
                            "space",
                            "enter",
                            "escape",
                            "tab",
                            "backspace",
                            "delete",
                            "shift",
                            "ctrl",
                            "alt",
                            "mouse-left",
                            "mouse-middle",
                            "mouse-right"),
                    "abcdefghijklmnopqrstuvwxyz0123456789".chars().mapToObj(Character::toString),
                    IntStream.rangeClosed(1, 12).mapToObj(number -> "f" + number))
            .flatMap(names -> names)
            .toList();

    public static final Set<String> MODIFIERS = Set.of("shift", "ctrl", "alt");

    private static final Map<String, Integer> INDEXES =
            IntStream.range(0, KEYS.size()).boxed().collect(Collectors.toUnmodifiableMap(KEYS::get, index -> index));

    private final BitSet held = new BitSet();
    private final BitSet wentDown = new BitSet();
    private final BitSet cameUp = new BitSet();
    private final BitSet down = new BitSet();
    private final BitSet pressed = new BitSet();
    private final BitSet released = new BitSet();

    private final Vector2f mouseInView = new Vector2f();
    private final Vector2f mouse = new Vector2f();

    private WindowState window = WindowState.DEFAULT;

    /** Returns the window's part of the next frame's input. */
    public WindowState window() {
        return window;
    }

    public void setWindow(WindowState state) {
        window = state;
    }

    public void moveMouse(Vector2fc inView) {
        mouseInView.set(inView);
    }

    @Override
    public Vector2fc mouse() {
        return mouse;
    }

    public void set(String key, boolean isDown) {
        int index = indexOf(key);
        if (held.get(index) != isDown) {
            held.set(index, isDown);
            (isDown ? wentDown : cameUp).set(index);
        }
    }

    @Override
    public boolean down(String key) {
        return down.get(indexOf(key));
    }

    @Override
    public boolean pressed(String key) {
        return pressed.get(indexOf(key));
    }

    @Override
    public boolean released(String key) {
        return released.get(indexOf(key));
    }

    public void beginFrame(Camera camera) {
        camera.viewToWorld(mouseInView, mouse);
        move(wentDown, pressed);
        move(cameUp, released);
        down.clear();
        down.or(held);
        down.or(pressed);
    }

    /** Returns the input that has been collected for the next frame. */
    public FrameInput pending(float dt) {
        return new FrameInput(bits(held), bits(wentDown), bits(cameUp), mouseInView.x, mouseInView.y, window, dt);
    }

    /** Replaces the input that has been collected for the next frame, as when a recording is played. */
    public void setPending(FrameInput input) {
        setBits(held, input.held());
        setBits(wentDown, input.wentDown());
        setBits(cameUp, input.cameUp());
        mouseInView.set(input.mouseX(), input.mouseY());
        window = input.window();
    }

    public void clear() {
        List.of(held, wentDown, cameUp, down, pressed, released).forEach(BitSet::clear);
    }

    private static long bits(BitSet keys) {
        long bits = 0;
        for (int key = keys.nextSetBit(0); key >= 0; key = keys.nextSetBit(key + 1)) {
            bits |= 1L << key;
        }
        return bits;
    }

    private static void setBits(BitSet keys, long bits) {
        keys.clear();
        for (long rest = bits; rest != 0; rest &= rest - 1) {
            keys.set(Long.numberOfTrailingZeros(rest));
        }
    }

    private static void move(BitSet from, BitSet to) {
        to.clear();
        to.or(from);
        from.clear();
    }

    private static int indexOf(String key) {
        Integer index = INDEXES.get(key);
        if (index == null) {
            throw new MoltException("There is no key '" + Wording.shorten(key) + "'." + Wording.suggest(key, KEYS));
        }
        return index;
    }
}
