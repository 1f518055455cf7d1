/** A coin, or with other values a gem. */
public class Coin extends Touchable {
    public int worth = 10;
    public float pitch = 1;

    @Override
    void touch(Hero hero) {
        world().audio().play("sounds/coin.wav").setPitch(pitch);
        cashIn(worth);
    }
}
