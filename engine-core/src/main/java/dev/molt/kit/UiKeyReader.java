package dev.molt.kit;

import dev.molt.Input;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads keys for a menu, and repeats a held one. The menu <em>takes</em> each key that it uses: that key is then hidden
 * from the game until it is released, even if the menu closes before that.
 */
final class UiKeyReader {
    private static final int MAX_PADS = 8;
    private static final float REPEAT_DELAY = 0.4f;
    private static final float REPEAT_INTERVAL = 0.08f;

    private final List<String> taken = new ArrayList<>();
    private String repeating = "";
    private float untilRepeat;
    private boolean repeatIsDue;

    /**
     * Returns a name that {@link Input} always reads as a key. For example, "key:left" is the arrow key even if the
     * game has an action called "left".
     */
    static String raw(String key) {
        return "key:" + key;
    }

    void beginFrame(Input input, float seconds) {
        taken.removeIf(key -> input.pressed(raw(key)) || !(input.down(raw(key)) || input.released(raw(key))));
        if (!taken.contains(repeating) || !input.down(raw(repeating))) {
            repeating = "";
        }
        untilRepeat = repeating.isEmpty() ? 0 : untilRepeat - seconds;
        repeatIsDue = untilRepeat < 0;
        if (repeatIsDue) {
            untilRepeat = REPEAT_INTERVAL;
        }
    }

    /**
     * Returns the key or button that triggers the command in this frame, by a press or a repeat, or null if none does.
     * A new press is claimed for the menu, as by {@link #takePress}.
     */
    @Nullable
    String take(Input input, UiCommand command) {
        Stream<String> buttons =
                pads(input).flatMap(pad -> command.padButtons.stream().map(button -> pad + button));
        for (String key : Stream.concat(command.keys.stream(), buttons).toList()) {
            if (takePress(input, key)) {
                repeating = command.repeats() ? key : "";
                untilRepeat = REPEAT_DELAY;
                return key;
            } else if (repeatIsDue && key.equals(repeating)) {
                return key;
            }
        }
        return null;
    }

    /**
     * Claims the key for the menu if it was pressed in this frame, so that {@link #hideTakenKeys} hides it from the
     * game. Returns false if it was not pressed, or was claimed already.
     */
    boolean takePress(Input input, String key) {
        return input.pressed(raw(key)) && taken.add(key);
    }

    /**
     * Claims for the menu the keys that were pressed in this frame, hides them from the game, and returns them. It
     * stops at the first key that {@code wanted} rejects.
     */
    List<String> takePresses(Input input, Predicate<String> wanted) {
        hideTakenKeys(input);
        List<String> keys = new ArrayList<>();
        for (String key = input.pressedKey(); key != null && wanted.test(key); key = input.pressedKey()) {
            keys.add(key);
            input.consume(raw(key));
        }
        taken.addAll(keys);
        return keys;
    }

    void hideLeftSticks(Input input) {
        pads(input).forEach(pad -> {
            input.consumeAxis(pad + "left-x");
            input.consumeAxis(pad + "left-y");
        });
    }

    /**
     * Hides the keys that the menu has taken from the game. Call it after the menu has read its input, because a hidden
     * key is hidden from the menu too.
     */
    void hideTakenKeys(Input input) {
        taken.forEach(key -> input.consume(raw(key)));
    }

    /** Returns the prefix of each connected pad's button names, such as "pad-" and "pad2-". */
    private static Stream<String> pads(Input input) {
        return IntStream.rangeClosed(1, MAX_PADS)
                .filter(input::padConnected)
                .mapToObj(pad -> pad == 1 ? "pad-" : "pad" + pad + "-");
    }
}
