import dev.molt.Canvas;
import dev.molt.Color;
import dev.molt.World;

/** The game's lettering: its font, with a dark outline and a shadow. */
final class Text {
    static final Color INK = Color.hex("#231a33");
    static final Color CREAM = Color.hex("#fff4dc");
    static final Color GOLD = Color.hex("#ffd94a");

    private Text() {}

    /** The font is drawn on a grid of eight, so it is sharp at sizes that are multiples of eight. */
    static void draw(Canvas canvas, String text, float x, float y, float size, Color color, Canvas.Align align) {
        Canvas pen = canvas.font("pixel.ttf");
        float dot = size / 8;
        pen.setTextOutline(dot, INK);
        pen.text(text, x, y + dot, size, INK, align);
        pen.text(text, x, y, size, color, align);
    }

    /** In the middle of the view's width. */
    static void centred(Canvas canvas, World world, String text, float y, float size, Color color) {
        draw(canvas.screen(), text, world.viewSize().x() / 2, y, size, color, Canvas.Align.CENTER);
    }
}
