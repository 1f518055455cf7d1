import dev.molt.Canvas;
import dev.molt.Color;
import dev.molt.Component;

/** The hearts, the score, the way to the next level, and the boss's health. */
public class Hud extends Component {
    static final Color INK = Color.hex("#140f22");

    @Override
    public void draw(Canvas canvas) {
        Canvas screen = canvas.screen().font("pixel.ttf");
        float width = world().viewSize().x();
        Fight fight = actor().get(Fight.class);
        screen.setTextOutline(3, INK);
        bar(screen, 0, 0, width, fight.gems / (float) fight.gemsNeeded(), Color.hex("#5ff0e0"));
        screen.text("" + fight.score, width - 24, 62, 32, Color.WHITE, Canvas.Align.RIGHT);
        screen.text("Level " + fight.level, width / 2, 54, 24, Color.WHITE, Canvas.Align.CENTER);

        Hero hero = world().first(Hero.class);
        for (int i = 0; i < hero.maxHearts; i++) {
            screen.image("heart.png", 0, 0, 9, 8, 24 + 40 * i, 32, 36, 32, i < hero.hearts ? Color.WHITE : INK);
        }

        Boss boss = world().first(Boss.class);
        if (boss != null) {
            float y = world().viewSize().y() - 44;
            screen.text("The Slime King", width / 2, y - 12, 24, Color.WHITE, Canvas.Align.CENTER);
            bar(screen, width / 4, y, width / 2, boss.enemy().health / (float) boss.fullHealth, Color.hex("#e5405e"));
        }
    }

    static void bar(Canvas screen, float x, float y, float width, float part, Color color) {
        screen.rect(x, y, width, 18, INK);
        screen.rect(x + 3, y + 3, (width - 6) * Math.min(1, part), 12, color);
    }
}
