import { php } from "orchestration-kit/plugins";
import { expect, test } from "vitest";
import { markedUses } from "../../support/query.ts";
import { edgesOf, mapOf, signaturesOf } from "./support.ts";

test("signatures hold no value or attribute", async () => {
  const source = `<?php
#[Key('secret')]
class Cart extends Base {
  const KEY = 'secret';
  private ?int $sum = 1;
  public function __construct(
    protected Tax $tax, $key = 'secret') { new class { function local() {} }; }
}`;
  expect(signaturesOf(await mapOf({ "a.php": source }, [php()]), "a.php")).toEqual([
    "class Cart extends Base",
    "const Cart.KEY = …",
    "-private ?int Cart.$sum = …",
    "public function Cart.__construct(protected Tax $tax, $key = …)",
    "protected Tax Cart.$tax",
  ]);
});

test("edges follow namespaces, groups of imports, global functions and includes", async () => {
  const map = await mapOf(
    {
      "src/Main.php": `<?php namespace App;
use App\\Mail\\{Mailer as Post}; use Psr\\Log\\Logger;
require dirname(__DIR__) . '/boot.php';
new Near(); helper();`,
      "src/Near.php": "<?php namespace App; class Near {}",
      "src/Mail/Near.php": "<?php namespace App\\Mail; class Near {}",
      "src/Mail/Mailer.php": "<?php namespace App\\Mail; class Mailer {}",
      "helpers.php": "<?php function helper() {}",
      "boot.php": "<?php",
    },
    [php()],
  );
  expect(edgesOf(map, "src/Main.php")).toEqual(["boot.php", "helpers.php", "src/Mail/Mailer.php", "src/Near.php"]);
  expect(map.file("src/Main.php").packages).toEqual(["Psr\\Log"]);
});

test("Laravel's routes take the prefixes of their groups", async () => {
  const source = `<?php
Route::middleware('auth')->prefix('admin')->group(function () {
  Route::get('/users/{id}', [Users::class, 'show'])->name('user');
  Route::apiResource('photos', Photos::class)->only(['index', 'destroy']);
});`;
  expect(signaturesOf(await mapOf({ "routes/api.php": source }, [php()]), "routes/api.php")).toEqual([
    "GET /api/admin/users/{id} -> Users.show",
    "GET /api/admin/photos -> Photos.index",
    "DELETE /api/admin/photos/{photo} -> Photos.destroy",
  ]);
});

test("uses follow aliases, properties and callables", async () => {
  const files = {
    "A.php": "<?php namespace A; class Mailer { function send() {} }",
    "B.php": "<?php namespace B; class Mailer { function send() {} }",
    "Main.php": `<?php namespace B;
use A\\Mailer as Post;
class Main {
  function __construct(private Post $post) {}
  function run(Mailer $near, $any) {
    $this->post->send(); ✓
    $near->send();
    $any->send(); ?
    return [Post::class, 'send']; ✓
  }
}`,
  };
  const { found, wanted } = await markedUses(files, "A.php:send", php());
  expect(found).toEqual(wanted);
});

test("a migration's tables have their columns as members", async () => {
  const source = `<?php
Schema::create('flights', function (Blueprint $table) {
  $table->id();
  $table->string('name')->default('secret');
  $table->index('name');
});
Schema::table('users', function ($table) { $table->integer('age'); $table->dropColumn('old'); });`;
  const map = await mapOf({ "up.php": source }, [php()]);
  expect(signaturesOf(map, "up.php")).toEqual([
    "table flights",
    "flights.id id",
    "flights.name string",
    "users.age integer",
  ]);
});

test("routes take their options from arrays too", async () => {
  const source = `<?php
Route::resource('photos', Photos::class, ['only' => ['index']]);
Route::apiResources(['cats' => Cats::class], ['only' => ['show']]);
Route::get('/a', ['as' => 'secret', 'uses' => 'Pages@show']);
Route::get('/b', ['key' => 'secret']);`;
  const map = await mapOf({ "routes/web.php": source }, [php()]);
  expect(signaturesOf(map, "routes/web.php")).toEqual([
    "GET /photos -> Photos.index",
    "GET /cats/{cat} -> Cats.show",
    "GET /a -> Pages.show",
    "GET /b",
  ]);
});
