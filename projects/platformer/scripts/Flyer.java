import dev.molt.Component;
import dev.molt.Ease;
import dev.molt.Lerper;
import org.joml.Vector2f;

/** Flies to and fro through the place where it was put. */
public class Flyer extends Component {
    /** How many pixels it goes to each side. */
    public float sway = 24;

    /** How many pixels it goes up, and down. */
    public float bob = 8;

    /** For the way there and back. */
    public float seconds = 3;

    @Override
    public void start() {
        Vector2f at = actor().position();
        Lerper.of(new Vector2f(at).sub(sway, bob), new Vector2f(at).add(sway, bob))
                .over(seconds / 2)
                .ease(Ease.SINE_IN_OUT)
                .yoyo()
                .forever()
                .onUpdate(at::set)
                .start(this);
    }
}
