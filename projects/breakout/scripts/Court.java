import dev.molt.Canvas;
import dev.molt.Color;
import dev.molt.Component;
import dev.molt.Ease;
import dev.molt.Lerper;

/** The backdrop, and the three sides that the ball bounces off. */
public class Court extends Component {
    static final float LEFT = 20;
    static final float RIGHT = 780;
    static final float TOP = 60;
    static final float BOTTOM = 600;

    public Color glow = Color.hex("#1d2858");

    /** Jolts the camera sideways, and lets it swing back. */
    void shake() {
        float middle = world().viewSize().x() / 2;
        Lerper.of(middle + 14, middle)
                .over(0.6)
                .ease(Ease.ELASTIC_OUT)
                .onUpdate(x -> world().camera().position().x = x)
                .start(this);
    }

    @Override
    public void draw(Canvas canvas) {
        canvas.screen().rect(0, 0, LEFT + RIGHT, BOTTOM, Palette.NIGHT);
        for (float y = TOP; y < BOTTOM; y += 12) {
            canvas.rect(LEFT, y, RIGHT - LEFT, 12, glow.withAlpha(1 - 0.85f * y / BOTTOM));
        }
        Color rail = Palette.MUTED.withAlpha(0.45f);
        canvas.rect(LEFT - 2, TOP - 2, RIGHT - LEFT + 4, 2, rail);
        canvas.rect(LEFT - 2, TOP, 2, BOTTOM - TOP, rail);
        canvas.rect(RIGHT, TOP, 2, BOTTOM - TOP, rail);
    }
}
