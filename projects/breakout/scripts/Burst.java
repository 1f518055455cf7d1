import dev.molt.Canvas;
import dev.molt.Color;
import dev.molt.Component;
import dev.molt.Ease;
import dev.molt.Lerper;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.joml.Vector2f;

/** The sparks and the rising caption that a broken brick leaves. One lerped number drives them all. */
public class Burst extends Component {
    public Color color = Color.WHITE;
    public String caption = "";
    public int sparks = 14;
    public float seconds = 0.7f;

    final List<Vector2f> ends = new ArrayList<>();
    float progress;

    @Override
    public void start() {
        Random random = world().random();
        for (int i = 0; i < sparks; i++) {
            ends.add(new Vector2f(random.nextFloat(-75, 75), random.nextFloat(-35, 60)));
        }
        Lerper.of(0, 1)
                .over(seconds)
                .ease(Ease.QUAD_OUT)
                .onUpdate(v -> progress = v)
                .onComplete(() -> actor().destroy())
                .start(this);
    }

    @Override
    public void draw(Canvas canvas) {
        float fade = 1 - progress * progress;
        for (Vector2f end : ends) {
            canvas.circle(end.x * progress, end.y * progress, 1 + 3 * fade, color.withAlpha(fade));
        }
        canvas.text(caption, 0, 6 - 22 * progress, 16, Palette.TEXT.withAlpha(fade), Canvas.Align.CENTER);
    }
}
