import { ruby } from "orchestration-kit/plugins";
import { expect, test } from "vitest";
import { markedUses } from "../../support/query.ts";
import { edgesOf, mapOf, signaturesOf } from "./support.ts";

test("signatures hold no value, and macros declare members", async () => {
  const source = `module Shop
  class Cart < Base
    KEY = "secret"
    attr_reader :total
    has_many :items
    def self.build(key = "secret", mode: "secret") = new
    def empty?; end
    private
    def sum; end
  end
  class Api::Client; end
end
create_table "carts" do |t|
  t.string "code", default: "secret"
  t.index ["code"]
end`;
  expect(signaturesOf(await mapOf({ "a.rb": source }, [ruby()]), "a.rb")).toEqual([
    "module Shop",
    "class Shop.Cart < Base",
    "Cart.KEY = …",
    "attr_reader Cart.total",
    "has_many Cart.items",
    "static def Cart.build(key = …, mode: …)",
    "def Cart.empty?",
    "-def Cart.sum",
    "class Api::Client",
    "table carts",
    "carts.code string",
  ]);
});

test("a constant is sought from the inside out, and a module that is only opened is nobody's edge", async () => {
  const map = await mapOf(
    {
      "app/models/invoice.rb": "class Invoice; end",
      "app/models/line_item.rb": "class LineItem; end",
      "app/models/billing/invoice.rb": "module Billing\n class Invoice\n has_many :line_items\n end\nend",
      "app/jobs/billing/run.rb": "module Billing\n class Run\n def go = Invoice.new\n end\nend",
      "app/jobs/top.rb": 'require "json"\nrequire "rack/test"\nrequire "tools/fmt"\nBilling::Run\nInvoice\nStripe',
      "lib/tools/fmt.rb": "",
      "spec/fake.rb": "class Stripe; end",
    },
    [ruby()],
  );
  expect(edgesOf(map, "app/jobs/billing/run.rb")).toEqual(["app/models/billing/invoice.rb"]);
  expect(edgesOf(map, "app/models/billing/invoice.rb")).toEqual(["app/models/line_item.rb"]);
  expect(edgesOf(map, "app/jobs/top.rb")).toEqual([
    "app/jobs/billing/run.rb",
    "app/models/invoice.rb",
    "lib/tools/fmt.rb",
  ]);
  expect(map.file("app/jobs/top.rb").packages).toEqual(["rack"]);
});

test("Rails' routes get their whole paths and their actions", async () => {
  const source = `Rails.application.routes.draw do
  root "home#index"
  get "check" => "health#show"
  namespace :admin do
    resources :users, only: %i[index show] do
      post :lock, on: :member
      resource :profile, only: :edit
    end
  end
end`;
  expect(signaturesOf(await mapOf({ "config/routes.rb": source }, [ruby()]), "config/routes.rb")).toEqual([
    "GET / -> home#index",
    "GET /check -> health#show",
    "GET /admin/users -> admin/users#index",
    "GET /admin/users/:id -> admin/users#show",
    "POST /admin/users/:id/lock -> admin/users#lock",
    "GET /admin/users/:user_id/profile/edit -> admin/profiles#edit",
  ]);
});

test("uses follow mixins, finders, associations and callbacks", async () => {
  const files = {
    "payable.rb": "module Payable\n  def paid?; end\nend",
    "order.rb": `class Order < ApplicationRecord
  include Payable
  validate :check, if: :paid? ✓
  def check = paid? ✓
end`,
    "other.rb": "class Other\n  def paid?; end\nend",
    "user.rb": `class User
  has_many :orders
  def run(given)
    @order = Order.find(1)
    @order.paid? ✓
    orders.each { |one| one.paid? } ✓
    Other.new.paid?
    given.paid? ?
  end
end`,
  };
  const { found, wanted } = await markedUses(files, "Payable.paid?", ruby());
  expect(found).toEqual(wanted);
});

test("a base holds no string, a route keeps what follows an optional part, and a Rakefile is code", async () => {
  const map = await mapOf(
    {
      "person.rb": 'class Person < Store["secret"]; end',
      "team.rb": "class Team\n  has_many :people\nend",
      "config/routes.rb": 'get "(:locale)/a(/:b)/c", to: "pages#show"',
      Rakefile: "Team.first",
    },
    [ruby()],
  );
  expect(signaturesOf(map, "person.rb")).toEqual(["class Person < Store[…]"]);
  expect(signaturesOf(map, "config/routes.rb")).toEqual(["GET /a/c -> pages#show"]);
  expect([edgesOf(map, "team.rb"), edgesOf(map, "Rakefile")]).toEqual([["person.rb"], ["team.rb"]]);
});

test("an assignment is a use of its writer", async () => {
  const files = { "user.rb": "class User\n  def name=(text); end\nend\nUser.new.name = 1 ✓" };
  const { found, wanted } = await markedUses(files, "User.name=", ruby());
  expect(found).toEqual(wanted);
});
