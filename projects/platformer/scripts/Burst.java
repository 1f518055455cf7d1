import dev.molt.Canvas;
import dev.molt.Color;
import dev.molt.Component;
import dev.molt.Ease;
import dev.molt.Lerper;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.joml.Vector2f;

/** Specks that fly apart and shrink, under a rising caption. One lerped number drives them all. */
public class Burst extends Component {
    public List<Color> colors = List.of(Color.WHITE);
    public int specks = 10;

    /** How far the specks fly sideways, and up or down. */
    public Vector2f reach = new Vector2f(16, 16);

    /** How far they sink meanwhile. */
    public float sink;

    public float seconds = 0.5f;
    public String caption = "";

    final List<Vector2f> ends = new ArrayList<>();
    float progress;

    @Override
    public void start() {
        Random random = world().random();
        for (int i = 0; i < specks; i++) {
            Vector2f end = new Vector2f((float) random.nextGaussian(), (float) random.nextGaussian());
            ends.add(end.normalize(random.nextFloat(0.4f, 1)).mul(reach));
        }
        Lerper.of(0, 1)
                .over(seconds)
                .onUpdate(v -> progress = v)
                .onComplete(() -> actor().destroy())
                .start(this);
    }

    @Override
    public void draw(Canvas canvas) {
        float out = Ease.CUBIC_OUT.apply(progress);
        float side = progress < 0.6f ? 2 : 1;
        for (int i = 0; i < ends.size(); i++) {
            Vector2f end = ends.get(i);
            float y = end.y * out + sink * progress * progress;
            canvas.rect(end.x * out - 1, y - 1, side, side, colors.get(i % colors.size()));
        }
        Text.draw(canvas, caption, 0, -8 - 12 * out, 8, Text.CREAM, Canvas.Align.CENTER);
    }
}
