import dev.molt.Input;
import java.util.List;

/** The controls. Each has several keys. */
enum Keys {
    LEFT("left", "a"),
    RIGHT("right", "d"),
    UP("up", "w"),
    DOWN("down", "s"),
    JUMP("space", "up", "w"),
    CHOOSE("space", "enter"),
    PAUSE("p", "escape");

    private final List<String> names;

    Keys(String... names) {
        this.names = List.of(names);
    }

    boolean down(Input input) {
        return names.stream().anyMatch(input::down);
    }

    boolean pressed(Input input) {
        return names.stream().anyMatch(input::pressed);
    }
}
