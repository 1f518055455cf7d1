import dev.molt.Color;

/** The game's colours. */
final class Palette {
    static final Color NIGHT = Color.hex("#0d1021");
    static final Color TEXT = Color.hex("#eef1ff");
    static final Color MUTED = Color.hex("#8a93c2");
    static final Color RED = Color.hex("#ff5d73");
    static final Color ORANGE = Color.hex("#ff9f4a");
    static final Color YELLOW = Color.hex("#ffd95a");
    static final Color GREEN = Color.hex("#52dd9b");
    static final Color BLUE = Color.hex("#4db5ff");
    static final Color VIOLET = Color.hex("#b18cff");

    private Palette() {}
}
