import dev.molt.Canvas;
import dev.molt.Color;
import dev.molt.Component;
import java.util.Random;
import org.joml.Vector2fc;

/** The background. */
public class Sky extends Component {
    public int stars = 90;

    @Override
    public void draw(Canvas canvas) {
        Vector2fc view = world().viewSize();
        canvas.screen().rect(0, 0, view.x(), view.y(), Color.hex("#101428"));
        Random places = new Random(1);
        for (int i = 0; i < stars; i++) {
            Color light = Color.WHITE.withAlpha(places.nextFloat(0.15f, 0.7f));
            canvas.screen().rect(places.nextFloat(view.x()), places.nextFloat(view.y()), 2, 2, light);
        }
    }
}
