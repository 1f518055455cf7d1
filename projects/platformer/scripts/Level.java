import dev.molt.Component;
import dev.molt.Ease;
import dev.molt.Lerper;
import org.joml.Vector2f;

/** The rules of one level: the lives, the checkpoint, and what comes next. */
public class Level extends Component {
    static final int LIVES = 3;
    static final int POINTS_PER_LIFE = 100;

    public String title = "";
    public String nextScene = "won";

    final Vector2f checkpoint = new Vector2f();
    int lives = LIVES;
    boolean finished;

    @Override
    public void start() {
        checkpoint.set(world().first(Hero.class).actor().position());
    }

    void loseLife() {
        lives--;
        Hero hero = world().first(Hero.class);
        hero.freeze("hurt");
        world().audio().play("sounds/hurt.wav");
        Vector2f at = hero.actor().position();
        Lerper.of(at.y, at.y + 220)
                .over(0.9)
                .ease(Ease.BACK_IN)
                .onUpdate(y -> at.y = y)
                .onComplete(() -> replace(hero))
                .start(this);
    }

    private void replace(Hero fallen) {
        if (lives == 0) {
            world().loadScene("lost");
        } else {
            fallen.actor().destroy();
            world().instantiate("hero", checkpoint.x, checkpoint.y).get(Hero.class).safeLeft = 2;
            world().instantiate("dust", checkpoint.x, checkpoint.y);
        }
    }

    void finish() {
        finished = true;
        Score.of(world()).points += lives * POINTS_PER_LIFE;
        world().first(Hero.class).freeze("cheer");
        world().audio().play("sounds/goal.wav");
        ticker().after(this, 2, () -> world().loadScene(nextScene));
    }
}
